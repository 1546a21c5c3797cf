"""The board on screen. `tools.simulation` adds its chips, for the real drivers to run on, with drift and faults."""
