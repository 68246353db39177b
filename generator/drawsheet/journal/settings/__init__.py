"""Each `Key: value`, and how its value is read."""
