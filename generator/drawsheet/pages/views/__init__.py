"""The views that the wall turns through."""
