"""These actions start an event: they make its file and enter its players."""
