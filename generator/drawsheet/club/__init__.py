"""Handles what spans files or comes from outside: sign-up lists, the archive, seasons and reviews."""
