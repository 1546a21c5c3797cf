"""The logbook at the kiosk: results, the student's trials, and looking after it."""
