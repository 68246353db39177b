"""Sets how big a results file and its parts may be."""

FORMAT_VERSION = 1
FILE_BYTES = 5 * 1024 * 1024
LINES = 200_000
"""This is more than the matches need. Millions of short bad lines would fit the bytes, and take minutes to report."""
BAD_LINES = 10_000
"""A file with more bad lines than this, and more bad lines than good, is some other kind of file."""
LINE_CHARACTERS = 20_000
NAME_CHARACTERS = 80
START_NUMBER_CHARACTERS = 8
PLAYERS = 4096
MATCHES = 50_000
ROUNDS = 200
RUBBERS = 100
SQUAD_MEMBERS = 10_000
REFEREES = 10_000
LANES = 50
RUNS_IN_EVERY_LANE = 20_000
"""The players times the lanes may come to this, since everyone's lanes are planned in one go."""
LIST_ROWS = 5 * PLAYERS
"""A sign-up list or a chess report may have this many rows, counting its duplicates and remarks."""
LIST_COLUMNS = 200
"""The columns of a list beyond this number are not read."""
