"""Defines the vocabulary: players, matches, outcomes, entries and problems. It imports nothing else of ours."""
