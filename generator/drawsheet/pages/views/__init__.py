"""The wall turns through these views."""
