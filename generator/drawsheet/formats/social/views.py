"""What a social shows: the round that is on, with who sits out, and the standings."""

from drawsheet.formats.social.rules import Social
from drawsheet.formats.views import RoundView, StandingsView, View, rounds_of
from drawsheet.model.phrases import Phrase


def social_views(phase: Social) -> list[View]:
    standings, rounds = phase.standings(), rounds_of(phase)
    if not (phase.by_rounds and rounds):
        return [StandingsView(standings[0].title, standings), *rounds]
    now = min((match.round for match in phase.running.values()), default=max(each.round for each in phase.matches))
    subtitle = Phrase("Round {number}", number=now)
    if phase.last_round:
        subtitle = Phrase("Round {number} of {count}", number=now, count=phase.last_round)
    views: list[View] = [StandingsView(standings[0].title, standings, subtitle=subtitle)]
    for title, matches, *_ in rounds:
        number = matches[0].round
        views.append(RoundView(title, matches, phase.resting(number), number == now and not phase.is_played_out))
    return views
