"""Backgammon records: reading and analysing them, and a player's review. Only an event that has some imports this."""
