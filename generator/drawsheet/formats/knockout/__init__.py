"""The knockout, with or without a consolation, and so double elimination."""

from collections.abc import Iterator
from functools import partial

from drawsheet.formats.declaration import Format
from drawsheet.formats.knockout.proposals import propose
from drawsheet.formats.knockout.rules import DoubleElimination, Knockout
from drawsheet.formats.knockout.seeding import bracket_size
from drawsheet.formats.knockout.settings import CONSOLATION, RECHARGE, RECONCILIATION, THIRD_PLACE, Consolation, extras
from drawsheet.formats.knockout.views import knockout_views
from drawsheet.formats.options import USUAL
from drawsheet.formats.terms import Fault
from drawsheet.model.match import State
from drawsheet.model.phrases import Phrase
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.text import in_words


def _shape(phase: Knockout) -> str:
    first_round = phase.wiring.main[0]
    byes = [match.winner.name for match in first_round if match.state is State.BYE and match.winner]
    who = f"{in_words(byes)} {'has a bye' if len(byes) == 1 else 'have byes'}" if byes else "nobody has a bye"
    return f"make a bracket of {2 * len(first_round)}: {who}"


def _declared(rules: type[Knockout], qualified: str, *names: str) -> Format[Knockout]:
    played = partial(extras, all_on=rules.all_on)

    def most_matches(players: int, settings: PhaseSettings) -> int:
        return bracket_size(players) * (2 if rules.all_on or settings[CONSOLATION] else 1)

    def redraws(old: PhaseSettings, new: PhaseSettings) -> bool:
        _, has_final, has_recharge = was = played(old)
        return played(new) != was or bool(
            (new[RECONCILIATION] and not has_final) or (new[RECHARGE] and not has_recharge)
        )

    def unused(settings: PhaseSettings) -> Iterator[Fault]:
        if settings[THIRD_PLACE] and played(settings).reconciliation:
            cause = "There is no third-place match where the two brackets' winners play the final."
            yield Fault((THIRD_PLACE,), cause, "Whoever goes out last before that final is third. Remove the line.")

    def has_consolation(settings: PhaseSettings) -> bool:
        return played(settings).consolation is not Consolation.NO and not played(settings).reconciliation

    settings = (*USUAL, THIRD_PLACE, CONSOLATION, RECONCILIATION, RECHARGE)
    return Format(
        names,
        rules,
        settings,
        most_matches,
        propose,
        knockout_views,
        _shape,
        qualified,
        "knockout",
        redraws=redraws,
        unused=unused,
        has_consolation=has_consolation,
    )


KNOCKOUT = _declared(
    Knockout, Phrase("qualified for the knockout"), "knockout", "knock out", "single elimination", "cup"
)
DOUBLE_ELIMINATION = _declared(DoubleElimination, Phrase("qualified for the double elimination"), "double elimination")
