"""This package says what is going on, and for whom: the clock strip, announcements and "Find me"."""
