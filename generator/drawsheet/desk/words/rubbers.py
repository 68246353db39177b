"""A rubber may be typed with names cut short, without its number, or as a score alone. This finds the whole entry."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from drawsheet.desk.shorthand import MOST_GUESSES, Turn
from drawsheet.desk.words import sayings
from drawsheet.engine.applying.finding import AlreadyPlayed
from drawsheet.engine.applying.rubber_lines import plays_for, seated
from drawsheet.engine.competition import Competition
from drawsheet.journal.grammar.rubbers import RubberLine, Said, TwoSquads, read_rubber, write_rubber, write_squad
from drawsheet.model.entries import RubberEntry
from drawsheet.model.match import Match
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.roster import Ambiguous, Fit, Found
from drawsheet.model.rubbers import Lineup, ScoreCard, names_of
from drawsheet.model.sides import Player
from drawsheet.model.squads import Squads
from drawsheet.model.text import is_quoted
from drawsheet.reports.rubbers import rubber_in_words

_MOST_IN_A_RUBBER = 4


class Typed(NamedTuple):
    """The desk has this much of a rubber's line."""

    rest: str
    keyword: str = ""
    number: int | None = None


class _ShortNames:
    """The beginning of a name will do, unless the text is a whole name or a whole word of one."""

    partners_change = True

    def __init__(self, names: TwoSquads, chosen: Mapping[str, Player]) -> None:
        self._names, self._chosen = names, chosen

    def find(self, text: str) -> Found:
        found = self._names.find(text)
        if text in self._chosen:
            return Found(min(found.fit, Fit.BEGINNING), (self._chosen[text],))
        if found.players or is_quoted(text) or not (begun := self._names.beginning_with(text)):
            return found
        return Found(Fit.BEGINNING, begun)

    def unknown(self, text: str) -> Refusal:
        return self._names.unknown(text)


class Fixture:
    """This is one match as the desk sees its card, with any people who are about to join its squads."""

    def __init__(self, squads: Squads, competition: Competition, match: Match) -> None:
        self.competition, self.match, self.teams = competition, match, match.players
        self._squads = [dict(squads.of(team)) for team in self.teams]
        self._joining: list[str] = []
        self.card = match.card or ScoreCard(competition.settings.rubbers)

    @property
    def names(self) -> TwoSquads:
        return TwoSquads(self.teams, [*self._squads[0], *self._squads[1]])

    @property
    def short_names(self) -> _ShortNames:
        return _ShortNames(self.names, {})

    @property
    def empty(self) -> list[int]:
        return [number for number in range(1, len(self.card.order) + 1) if number not in self.card.rubbers]

    def join(self, seat: int, name: str) -> None:
        self._joining.append(write_squad(self.teams[seat].name, [name]))
        self._squads[seat][Player(name)] = None

    def lines_for(self, entry: RubberEntry) -> list[str]:
        return [*self._joining, write_rubber(entry, self.teams, self.names)]

    def due(self, number: int) -> tuple[Lineup, ...]:
        """Give each side of a rubber as far as it is known, from its result or else from the order of play."""
        if rubber := self.card.rubbers.get(number):
            return rubber.sides
        letters = self.card.order[number - 1].letters if 0 < number <= len(self.card.order) else ()
        known = self.card.lettered()
        return tuple((known[each],) if each in known else () for each in letters) or ((), ())

    def read(self, typed: Typed) -> RubberEntry:
        """Read the text as it stands, or else as one of the desk's other ways to say a result."""
        refusals = []
        for line, turn in sayings.usual_lines(f"M1 {typed.rest}", self.competition):
            try:
                found = {*self._readings(typed, line.removeprefix("M1 "), turn, {})}
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return found.pop()
        not_read = (Reason.NO_SUCH_PLAYER, Reason.NOT_AN_ENTRY)
        unknown = [each for each in refusals if each.kind is Reason.NO_SUCH_PLAYER]
        # A saying that fits leaves a shorter name than the words as they stand.
        shortest = min(unknown, key=lambda each: len(each.at), default=refusals[0])
        raise next((each for each in refusals if each.kind not in not_read), shortest)

    def _readings(self, typed: Typed, text: str, turn: Turn | None, chosen: dict[str, Player]) -> Iterator[RubberEntry]:
        """Where a name could be several people, the one who makes a possible rubber is meant."""
        try:
            sides, outcome = read_rubber(text, _ShortNames(self.names, chosen), shorthand=True)
        except Ambiguous as ambiguous:
            found = set[RubberEntry]()
            if len(ambiguous.players) > MOST_GUESSES or len(chosen) == _MOST_IN_A_RUBBER:
                raise
            for player in ambiguous.players:
                with suppress(Refusal):
                    found.update(self._readings(typed, text, turn, chosen | {ambiguous.at: player}))
            if len(found) != 1:
                raise
            yield from found
        else:
            yield self._completed(typed, Said(sides, turn(outcome) if turn else outcome))

    def _completed(self, typed: Typed, said: Said) -> RubberEntry:
        if len(said.sides) < 2 and not (said.outcome.winner is None and said.outcome.ending.is_forfeit):
            number = typed.number if typed.number is not None else self._next_of(said.sides, typed)
            typed, said = typed._replace(number=number), self._with_both_sides(number, said)
        line = RubberLine(typed.keyword, self.match.number, typed.number or 0, typed.rest)
        entry = seated(line, said, self.teams, self._squads)
        return entry if typed.number is not None else replace(entry, number=self._number_for(entry))

    def _next_of(self, named: tuple[Lineup, ...], typed: Typed) -> int:
        numbers = sorted(self.card.rubbers, reverse=True) if typed.keyword else self.empty
        own = (each for each in numbers if named and named[0] in self.due(each))
        return next(own, 0) or next(iter(numbers), 0)

    def _with_both_sides(self, number: int, said: Said) -> Said:
        due, is_forfeit = self.due(number), said.outcome.ending.is_forfeit
        seats = [
            seat for seat in (0, 1) for side in said.sides if plays_for(side, self.teams[seat], self._squads[seat])
        ]
        seat = next(iter(seats), 0)
        own, other = said.sides[0] if said.sides else due[0], due[1 - seat]
        if own == (self.teams[seat],) and due[seat] and not is_forfeit:
            own = due[seat]
        if is_forfeit and own:
            # Whoever gives a walkover may not have been there at all.
            other = (said.outcome.winner == 1 and other) or (self.teams[1 - seat],)
        if not (own and other):
            cause = f"The card does not show yet who plays in {self.match.id}.{number}."
            raise Refusal(cause, 'Name both sides, like "dave 3-1 al".')
        return Said((own, other), said.outcome)

    def _number_for(self, entry: RubberEntry) -> int:
        """Find the next rubber that these people can be in. The order of play may have them further down."""
        played = [each for each in self.card.in_order if each.sides == entry.sides and all(each.sides)]
        if entry.keyword:
            if not played:
                cause = f"{self.match.id} has no rubber of {' v '.join(map(names_of, entry.sides))}."
                raise Refusal(cause, f'Give its number, like "correct {self.match.id}.1 dave 3-1 al".')
            return played[-1].number
        if theirs := [number for number in self.empty if self.due(number) == entry.sides and all(entry.sides)]:
            return theirs[0]
        if played:
            words = rubber_in_words(self.teams, played[-1].sides, played[-1].outcome)
            remedy = 'To change it, begin with "correct". If they played again, begin with that rubber\'s number.'
            kind = Reason.ALREADY_ENTERED if played[-1].outcome == entry.outcome else Reason.OTHER
            raise AlreadyPlayed(f"{self.match.id}.{played[-1].number} is already entered: {words}.", remedy, kind=kind)
        if not self.empty:
            raise AlreadyPlayed(f"The card of {self.match.id} is full.", 'To change a rubber, begin with "correct".')
        is_doubles = any(side[1:] for side in entry.sides) if any(entry.sides) else None
        of_kind = [each for each in self.empty if self.card.order[each - 1].is_doubles in (None, is_doubles)]
        fitting = (each for each in of_kind if self._may_be_in(each, entry.sides))
        return next(fitting, 0) or (of_kind or self.empty)[0]

    def _may_be_in(self, number: int, sides: tuple[Lineup, Lineup]) -> bool:
        """Each side must be the one that is due, or else have no letter yet."""
        lettered = {(each,) for each in self.card.lettered().values()}
        return all(
            side == due if due else side not in lettered
            for side, due in zip(sides, self.due(number), strict=True)
            if side
        )
