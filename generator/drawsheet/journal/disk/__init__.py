"""The results file as bytes: decoding it, and the locked append."""
