"""Draws wiring.md's diagrams and pin tables from the pin map that the drivers use."""
