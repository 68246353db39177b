"""Sign-up lists as clubs have them, to players."""
