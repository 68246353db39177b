"""How big a results file and its parts may be."""

FORMAT_VERSION = 1
FILE_BYTES = 5 * 1024 * 1024
LINES = 200_000
"""More than the matches need. Millions of short bad lines would fit in the bytes, and take minutes to report."""
BAD_LINES = 10_000
"""With more than this, and more bad lines than good, it is some other kind of file."""
LINE_CHARACTERS = 20_000
NAME_CHARACTERS = 80
PLAYERS = 4096
MATCHES = 50_000
ROUNDS = 200
LIST_ROWS = 5 * PLAYERS
"""Of a sign-up list or a chess report, with its duplicates and remarks."""
LIST_COLUMNS = 200
"""Any further ones are not read."""
