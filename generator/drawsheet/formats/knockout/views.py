"""A knockout shows its bracket, its rounds, and the places in any consolation."""

from drawsheet.formats.knockout.rules import Knockout
from drawsheet.formats.views import BracketView, StandingsView, View, rounds_of


def knockout_views(phase: Knockout) -> list[View]:
    wiring = phase.wiring
    bracket = BracketView(
        wiring.main,
        wiring.consolation,
        wiring.finals,
        wiring.third_place,
        phase.final,
        phase.names,
        wiring.bracket.onward,
        [each.rounds for each in wiring.playoffs if each.rounds is not wiring.main],
    )
    return [bracket, *rounds_of(phase), StandingsView("", phase.standings(), is_up=False)]
