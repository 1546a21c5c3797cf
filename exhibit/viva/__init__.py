"""The viva: its questions, and the file in which a teacher changes them. Internal."""
