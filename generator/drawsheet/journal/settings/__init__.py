"""Reads the settings, which are the lines of the form `Key: value`."""
