"""The screen. Internal."""
