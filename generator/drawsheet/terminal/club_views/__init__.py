"""What spans several events, as text."""
