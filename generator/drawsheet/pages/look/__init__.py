"""This package decides the colours, the logo, and how much fits on a screen."""
