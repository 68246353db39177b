"""Starting an event: its file, and its players."""
