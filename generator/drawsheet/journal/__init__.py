"""Reads the results file as entries, and writes entries back to it."""
