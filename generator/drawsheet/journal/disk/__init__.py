"""Handles the results file as bytes: it decodes them, and appends to them under a lock."""
