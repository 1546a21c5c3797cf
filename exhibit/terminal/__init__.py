"""The commands that run in a terminal. Internal."""
