"""Reads and writes FIDE's tournament report (TRF)."""
