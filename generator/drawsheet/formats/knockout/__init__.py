"""A knockout may have a consolation, and double elimination is a knockout with every extra turned on."""

from collections.abc import Iterator
from dataclasses import replace

from drawsheet.formats.declaration import Format
from drawsheet.formats.knockout.placement import Placement
from drawsheet.formats.knockout.proposals import propose, seating
from drawsheet.formats.knockout.rules import DoubleElimination, Knockout
from drawsheet.formats.knockout.seeding import bracket_size
from drawsheet.formats.knockout.settings import CONSOLATION, RECHARGE, RECONCILIATION, THIRD_PLACE, Consolation
from drawsheet.formats.options import TIMER, USUAL
from drawsheet.formats.terms import Fault
from drawsheet.formats.views import BracketView, StandingsView, View, rounds_of
from drawsheet.model.match import State
from drawsheet.model.phrases import Phrase
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.text import counted, in_words


def _views(phase: Knockout) -> list[View]:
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


def _shape(phase: Knockout) -> str:
    first_round = phase.wiring.first_round
    if phase.wiring.playoffs:
        count = sum(match.is_to_come or match.has_begun for match in phase.matches)
        return f"play {counted(count, 'match', 'matches')}, for every place"
    byes = [match.winner.name for match in first_round if match.state is State.BYE and match.winner]
    who = f"{in_words(byes)} {'has a bye' if len(byes) == 1 else 'have byes'}" if byes else "nobody has a bye"
    return f"make a bracket of {2 * len(first_round)}: {who}"


def _declared(rules: type[Knockout], qualified: str, *names: str) -> Format[Knockout]:
    played = rules.played

    def most_matches(players: int, settings: PhaseSettings) -> int:
        size, kind = bracket_size(players), played(settings).consolation
        if kind is Consolation.ALL_PLACES:
            return size // 2 * (size.bit_length() - 1)
        return 2 * size if kind is not Consolation.NO or settings[CONSOLATION] else size

    def redraws(old: PhaseSettings, new: PhaseSettings) -> bool:
        _, has_final, has_recharge = was = played(old)
        asks_for_more = (new[RECONCILIATION] and not has_final) or (new[RECHARGE] and not has_recharge)
        return played(new) != was or bool(asks_for_more)

    def unused(settings: PhaseSettings) -> Iterator[Fault]:
        if settings[THIRD_PLACE] and played(settings).reconciliation:
            cause = "There is no third-place match where the two brackets' winners play the final."
            yield Fault((THIRD_PLACE,), cause, "Whoever goes out last before that final is third. Remove the line.")

    def has_consolation(settings: PhaseSettings) -> bool:
        kind, has_final, _ = played(settings)
        return kind in (Consolation.YES, Consolation.FIRST_MATCH) and not has_final

    settings = (*USUAL, THIRD_PLACE, CONSOLATION, RECONCILIATION, RECHARGE, TIMER)
    return Format(
        names,
        rules,
        settings,
        most_matches,
        propose,
        _views,
        _shape,
        qualified,
        "knockout",
        redraws=redraws,
        unused=unused,
        has_consolation=has_consolation,
        seating=seating,
    )


KNOCKOUT = _declared(
    Knockout, Phrase("qualified for the knockout"), "knockout", "knock out", "single elimination", "cup"
)
DOUBLE_ELIMINATION = _declared(DoubleElimination, Phrase("qualified for the double elimination"), "double elimination")
PLACEMENT = replace(
    _declared(Placement, Phrase("qualified for the placement matches"), "placement", "placements"),
    settings=(*USUAL, TIMER),
    takes_everyone=True,
)
