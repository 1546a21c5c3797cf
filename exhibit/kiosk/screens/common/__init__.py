"""Typing, asking and lists, for the screens that keep records."""
