"""The viva, for judges."""
