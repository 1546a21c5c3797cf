"""Readings in, which lid is where out. Internal."""
