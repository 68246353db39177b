"""Reads one line as an entry."""
