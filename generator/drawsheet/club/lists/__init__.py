"""Reads the players from sign-up lists as clubs have them."""
