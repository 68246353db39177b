"""This package makes the pages that are printed."""
