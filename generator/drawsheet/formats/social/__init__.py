"""In a social, partners change every round in one of four ways, and people are ranked singly."""

from collections.abc import Callable, Iterator

from drawsheet.formats.declaration import Format
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.options import BEST_OF, LENGTH, ROUNDS
from drawsheet.formats.social import proposals
from drawsheet.formats.social.rules import KingOfTheCourt, Melee, Social
from drawsheet.formats.social.settings import LEAST_MATCHES, MIXED, PAIRING, RANK_BY, SOCIAL_TIEBREAKS, TEAM_SIZE, TOTAL
from drawsheet.formats.social.views import social_views
from drawsheet.formats.terms import Fault, Proposal
from drawsheet.model.settings import PhaseSettings
from drawsheet.model.text import counted
from drawsheet.ranking.series import RankBy

_SETTINGS = (LENGTH, BEST_OF, ROUNDS, SOCIAL_TIEBREAKS, RANK_BY, LEAST_MATCHES, PAIRING, TOTAL, TEAM_SIZE, MIXED)


def _unused(settings: PhaseSettings) -> Iterator[Fault]:
    if settings[RANK_BY] is not RankBy.AVERAGE:
        yield Fault((LEAST_MATCHES,), '"Least matches" changes nothing where the total ranks.', "Remove the line.")


def _shape(phase: Social) -> str:
    rounds = counted(phase.last_round, "round") if phase.last_round else 'until you type "close"'
    return f"change partners, and play {rounds}"


def _declared(
    rules: type[Social], propose: Callable[[Social, Occasion], list[Proposal]], *names: str
) -> Format[Social]:
    return Format(
        names,
        rules,
        (*_SETTINGS, rules.points),
        lambda players, settings: players // (2 * settings[TEAM_SIZE]) * (settings[ROUNDS] or 1),
        propose,
        social_views,
        _shape,
        spoken_of_as="socials",
        partners_change=True,
        table_word="court",
        unused=_unused,
    )


AMERICANO = _declared(Social, proposals.americano, "americano", "rotating partners")
MEXICANO = _declared(Social, proposals.mexicano, "mexicano")
KING_OF_THE_COURT = _declared(KingOfTheCourt, proposals.king_of_the_court, "king of the court")
MELEE = _declared(Melee, proposals.americano, "melee", "supermelee", "mêlée", "supermêlée")
