"""This package turns results into points, tie-breaks and standings."""
