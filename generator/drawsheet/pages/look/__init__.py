"""Colours, the logo, and how much fits on a screen."""
