"""What each kind of entry does to a competition."""
