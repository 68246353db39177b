"""FIDE's tournament report (TRF), in and out."""
