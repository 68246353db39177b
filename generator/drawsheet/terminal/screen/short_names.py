"""Where a row is tight, names give way to initials and then to surnames, before anything is cut off."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from drawsheet.engine.competition import Competition
from drawsheet.model.match import Match, Seat
from drawsheet.model.sides import Player, Side, people_in, together
from drawsheet.terminal.screen.spans import Span, Spans, first_fitting


def _with_initials(name: str) -> str:
    """Shorten "Ana Berg" to "A. Berg", and a pair to its surnames."""
    people = [each.split() for each in people_in(name)]
    # "Berg, Ana" and "Team 12" do not end in a surname.
    if "," in name or not all(words and len(words[-1]) > 2 and words[-1][0].isalpha() for words in people):
        return name
    if len(people) > 1:
        return together(words[-1] for words in people)
    return " ".join([*(f"{word[0]}." for word in people[0][:-1]), people[0][-1]])


def _surname(name: str) -> str:
    short = _with_initials(name)
    return name if short == name else short.rpartition(". ")[2]


def name_within(name: str, width: int, style: str = "") -> Spans:
    return first_fitting(([Span(each, style)] for each in (name, _with_initials(name))), width)


def shorter_sides(competition: Competition, sides: Sequence[Side]) -> Iterator[Sequence[Side]]:
    """Offer the sides as they are, and then stand-ins with ever shorter names, as long as those stay distinct."""
    yield sides
    # The last word of "Ash United" is no surname.
    for shorten in (_with_initials,) if competition.is_of_teams else (_with_initials, _surname):
        names = [shorten(side.name) for side in sides]
        if len(set(names)) == len(names):
            yield [Player(name) for name in names]


def shorter_matches(competition: Competition, match: Match) -> Iterator[Match]:
    """Offer copies of the match whose sides have ever shorter names."""
    for sides in shorter_sides(competition, match.sides):
        stand_ins = dict[Seat, Seat](zip(match.sides, sides, strict=True))
        yield replace(match, seats=[stand_ins.get(seat, seat) for seat in match.seats])
