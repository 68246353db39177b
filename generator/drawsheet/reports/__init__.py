"""This package gives the state of an event as data and as sentences."""
