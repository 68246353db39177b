"""Reads the lines of a list of players."""
