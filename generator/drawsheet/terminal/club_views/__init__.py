"""Prints what spans several events."""
