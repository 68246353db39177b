"""Everyone's own story, for "Find me". A phone picks one person's from it and draws that alone."""

from typing import NamedTuple

from drawsheet.engine.competition import Competition
from drawsheet.formats.contract import Bracketed
from drawsheet.model.match import Empty, Match, State
from drawsheet.model.outcome import Ending, HeatResult, Outcome
from drawsheet.model.phrases import Phrase
from drawsheet.model.text import UNACCENTED
from drawsheet.pages import words
from drawsheet.pages.cards import did_not_finish, result_of, round_of
from drawsheet.pages.news.whereabouts import Whereabouts
from drawsheet.pages.views.players import a_to_z
from drawsheet.reports.language import _, ordinal, said
from drawsheet.reports.words import distance_in_words

# A long league would otherwise put every match on the page twice more.
_MOST_PLAYED, _MOST_TO_COME = 10, 14
_MOST_NAMED = 3
_VERDICTS = {"won": Phrase("Won"), "lost": Phrase("Lost"), "": Phrase("Drew")}


class Step(NamedTuple):
    """One match of a player's route, played or to come."""

    look: str
    round: str
    against: str
    result: str = ""


class Story(NamedTuple):
    """One person in one competition."""

    heading: str
    look: str
    badge: str
    figure: str
    words: str
    opponent: str
    match: str
    record: str
    call: str
    """Is not empty while they are wanted for a match, and changes with the match and the table."""
    steps: list[int]


class Biography(NamedTuple):
    name: str
    stories: list[Story]


class Stories(NamedTuple):
    people: list[Biography]
    steps: list[Step]
    """Kept apart, because many routes share their last rounds."""
    renamed: dict[str, str]
    """An earlier name and today's, so that a phone goes on following its owner."""
    letters: dict[str, str]
    """What a search reads in place of each letter that has no accent to take off."""


def stories(everyone: list[Whereabouts], several: bool) -> Stories:
    people: dict[str, Biography] = {}
    routes = _Routes()
    for each in sorted(everyone, key=lambda each: each.entry.urgency):
        story = _story(each, several, routes.of(each))
        for key, name in each.people.items():
            own = people.setdefault(key, Biography(name, [])).stories
            # What is over takes little room, under what is not.
            own.append(story._replace(steps=[]) if own and story.look == "out" else story)
    renamed = {
        old: new
        for player in (each.row.player for each in everyone)
        for alias in player.aliases
        for old, new in zip(alias.split(" / "), player.name.split(" / "), strict=False)
        if old != new
    }
    # A browser has no casefold() to spell out "ß". Only a search takes "th" for "þ": the results file does not.
    letters = {chr(code): plain for code, plain in UNACCENTED.items()} | {"ß": "ss", "þ": "th"}
    return Stories([people[key] for key in a_to_z(people)], list(routes.steps), renamed, letters)


def _story(whereabouts: Whereabouts, several: bool, steps: list[int]) -> Story:
    competition, row, entry, match = whereabouts
    about = call = ""
    if match and entry.look != "out":
        length = distance_in_words(competition.distance(match))
        about = words.dotted(match.id, round_of(competition, match), length)
        if entry.look == "play":
            call = words.dotted(
                words.where(match) or _("You can play now"), competition.name if several else "", match.id
            )
    return Story(
        words.dotted(
            competition.name if several and competition.name not in entry.words else "",
            row.player.name if len(row.player.people) > 1 else "",
        ),
        entry.look,
        entry.badge,
        entry.figure,
        entry.words,
        entry.opponent.text if entry.opponent else "",
        about,
        words.record(row) if row.won + row.drawn + row.lost else "",
        call,
        steps,
    )


class _Routes:
    def __init__(self) -> None:
        self.steps: dict[Step, int] = {}
        self._ahead: dict[Match, list[int]] = {}
        self._rounds: dict[tuple[Competition, int, str, int], str] = {}

    def of(self, whereabouts: Whereabouts) -> list[int]:
        competition, row, entry, coming = whereabouts
        matches = competition.matches_of(row.player)
        played = [match for match in matches if match.state in (State.DONE, State.BYE)][-_MOST_PLAYED:]
        route = [self._step(competition, match, match.seat_of(row.player)) for match in played]
        if not coming or entry.look == "out":
            return route
        later = [match for match in matches if match.is_to_come and match is not coming][:_MOST_TO_COME]
        route.append(self._step(competition, coming, coming.seat_of(row.player), "next"))
        route += (self._step(competition, match, match.seat_of(row.player)) for match in later)
        return route + self._if_they_win(competition, coming)

    def _if_they_win(self, competition: Competition, match: Match) -> list[int]:
        if match not in self._ahead:
            self._ahead[match] = []
            if isinstance(phase := competition.phase_of(match), Bracketed) and (seat := phase.winner_goes_to(match)):
                step = [self._step(competition, *seat)] if seat[0].is_to_come else []
                self._ahead[match] = step + self._if_they_win(competition, seat[0])
        return self._ahead[match]

    def _step(self, competition: Competition, match: Match, side: int, look: str = "ahead") -> int:
        round_ = (competition, match.phase, match.section, match.round)
        if round_ not in self._rounds:
            self._rounds[round_] = round_of(competition, match)
        others = [
            words.seat(match, index) if isinstance(seat, Empty) else seat.name
            for index, seat in enumerate(match.seats[: _MOST_NAMED + 1])
            if index != side
        ]
        is_named = len(match.seats) <= _MOST_NAMED + 1
        against = ", ".join(dict.fromkeys(others)) if is_named else _("Heat {match}", match=match.id)
        look, result = (
            _result(match.outcome, side) if match.outcome else ("bye" if match.state is State.BYE else look, "")
        )
        return self.steps.setdefault(Step(look, self._rounds[round_], against, result), len(self.steps))


def _result(outcome: Outcome, side: int) -> tuple[str, str]:
    score, mark, standing = result_of(outcome, side)
    if isinstance(outcome, HeatResult):
        finish = outcome.finishes[side]
        parts = dict.fromkeys([ordinal(finish.place) if not did_not_finish(finish) else "", score])
        return standing or "drawn", words.dotted(*parts)
    other, other_mark = result_of(outcome, 1 - side)[:2]
    if outcome.ending is not Ending.PLAYED:
        # The score of a retirement may favour the loser.
        return standing, words.dotted(said(_VERDICTS[standing]), mark or other_mark)
    return standing or "drawn", said(_VERDICTS[standing]) + (f" {score}–{other}" if outcome.total else "")
