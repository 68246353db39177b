"""The lines of a list of players."""
