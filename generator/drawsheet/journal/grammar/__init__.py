"""One line to one entry."""
