"""From steps to lids: the rival stories of what has happened, and which to believe."""
