"""The vocabulary: players, sides, matches, outcomes, entries and problems. It imports nothing else of ours."""
