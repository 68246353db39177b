"""This package cuts the state of an event into pages, and writes them as HTML."""
