"""Keeps a folder of pages fresh and serves it, without knowing anything of tournaments."""
