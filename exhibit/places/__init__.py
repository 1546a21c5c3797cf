"""Where the user's own files are. Internal."""
