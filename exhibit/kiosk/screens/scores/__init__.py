"""The leaderboards, and replaying, mending or hiding a game."""
