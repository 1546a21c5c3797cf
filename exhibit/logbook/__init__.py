"""The student's logbook: SQLite, CSV, statistics and the report."""
