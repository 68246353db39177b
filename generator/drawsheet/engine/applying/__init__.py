"""These modules say what each kind of entry does to a competition."""
