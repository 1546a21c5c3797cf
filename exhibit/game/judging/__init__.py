"""What one step of the tracker's history does to the state of play, between attempts and during one."""
