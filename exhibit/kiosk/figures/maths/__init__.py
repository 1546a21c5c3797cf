"""Pictures of the mathematics."""
