"""Pictures of the board and its lids."""
