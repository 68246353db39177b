"""A social shows its standings and the round that is on, with who sits out."""

from drawsheet.formats.social.rules import Social
from drawsheet.formats.social.settings import RANK_BY
from drawsheet.formats.views import Marks, RoundView, StandingsView, View, rounds_of
from drawsheet.model.phrases import Phrase
from drawsheet.ranking.series import RankBy


def social_views(phase: Social) -> list[View]:
    standings = phase.standings()
    subtitle, rounds = _by_rounds(phase) if phase.by_rounds and phase.matches else ("", _continuous(phase))
    ranked_by = "average" if phase.settings[RANK_BY] is RankBy.AVERAGE else "points"
    least = phase.least_matches
    short = (row.player for row in standings[0].rows if 0 < row.figures["played"] < least)
    marks = Marks(reasons=dict.fromkeys(short, Phrase("fewer than {number} matches", number=least)))
    return [StandingsView(standings[0].title, standings, marks, subtitle, rounds=rounds, ranked_by=ranked_by), *rounds]


def _by_rounds(phase: Social) -> tuple[str, list[RoundView]]:
    now = min((match.round for match in phase.running.values()), default=max(each.round for each in phase.matches))
    subtitle = Phrase("Round {number}", number=now)
    if phase.last_round:
        subtitle = Phrase("Round {number} of {count}", number=now, count=phase.last_round)
    rounds = []
    for title, matches, *_ in rounds_of(phase):
        number = matches[0].round
        is_up = number == now and not phase.is_played_out
        rounds.append(RoundView(title, matches, phase.resting(number), is_up, has_byes=False))
    return subtitle, rounds


def _continuous(phase: Social) -> list[RoundView]:
    coming = [match for match in phase.matches if not match.outcome]
    resting = [each for each in phase.free if not phase.is_absent(each)]
    lists = (
        RoundView(Phrase("Matches"), coming, resting, not phase.is_played_out, has_byes=False),
        RoundView(Phrase("Results"), [match for match in phase.matches if match.outcome]),
    )
    return [each for each in lists if each.matches]
