"""Results files for the desk to open."""

from made_up import names

# Table 1 has Ana v Hal, 2 Dee v Eve, 3 Bo v Gus; Cy v Flo waits.
NIGHT = """
    Title: Club night
    Date: 2026-03-13
    Tables: 3
    Players: Ana Roy, Bo Lind, Cy Okafor, Dee Tanaka, Eve Raman, Flo Weber, Gus Haddad, Hal Dubois
    Results:
    19:30 start Ana Roy v Hal Dubois, table 1
    20:05 start Dee Tanaka v Eve Raman, table 2
    20:10 start Bo Lind v Gus Haddad, table 3
"""


def championships():
    """Three competitions, with enough matches for their forty tables."""
    listed = names(96)
    parts = {"Open Singles": listed[:32], "Under 15": listed[32:64], "Veterans": listed[64:]}
    sections = (f"[{name}]\nPlayers: {', '.join(players)}\n" for name, players in parts.items())
    return "Title: County Championships\nTables: 40\n" + "".join(sections)
