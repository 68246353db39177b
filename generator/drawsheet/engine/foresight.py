"""The desk asks here what a step would lead to. `before` and `after` are a competition without it and with it."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from drawsheet.engine.applying.drawing import phase_to_draw
from drawsheet.engine.checks import in_later_phases
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import placings
from drawsheet.formats.terms import Status
from drawsheet.journal.grammar.lists import draw_line_kind
from drawsheet.journal.lines import read_line
from drawsheet.model import entries
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.sides import Player, players_of
from drawsheet.model.text import fold


def is_whole_draw(competition: Competition, lines: Sequence[entries.Entry]) -> bool:
    """Say whether everyone has a seat, in a bracket of a possible size. Refuse if no draw can be written now."""
    drawn = {fold(player.name) for each in lines for player in entries.named_in(each)}
    is_possible = len(lines).bit_count() == 1 or not isinstance(lines[0], entries.Draw)
    return len(drawn) >= phase_to_draw(competition).to_draw and is_possible


def is_big_step(before: Competition, entry: entries.Entry) -> bool:
    """Say whether the entry ends someone's play, or begins it again."""
    if isinstance(entry, entries.Close):
        return any(match.is_to_come for match in before.matches)
    if isinstance(entry, entries.Result):
        return entry.outcome.ending in (Ending.WALKOVER, Ending.BOTH_ABSENT)
    return isinstance(entry, entries.Withdraw | entries.Reopen)


def absent_but_still_in(after: Competition, walkover: entries.Result) -> list[Player]:
    still_in = {row.player.name for row in placings(after) if row.status not in (Status.ELIMINATED, Status.WITHDRAWN)}
    absent = (each for side, each in enumerate(walkover.match.sides) if side != walkover.outcome.winner)
    return [each for each in players_of(absent) if each.name in still_in]


def new_ties(before: Competition, after: Competition) -> list[list[str]]:
    """List the names of those who are now level at a cut, and need a ruling."""
    known = [{player.name for player in level} for level in before.undecided()]
    ties = ([player.name for player in level] for level in after.undecided())
    return [names for names in ties if set(names) not in known]


def free_to_correct(competition: Competition) -> list[Match]:
    """List the results that no later match rests on."""
    latest = competition.opened[-1:]
    return [match for phase in latest for match in phase.matches if match.outcome and not competition.resting_on(match)]


class LateCorrection(NamedTuple):
    """The players of a corrected match have played on. Either the later matches are cancelled, or nobody moves."""

    match: Match
    later: Sequence[Match]
    """These are the later matches, latest first. With the next phase drawn there are none, and nobody can move."""

    @property
    def cancels(self) -> list[entries.Cancel]:
        """Give the entries to write before the correction, so that its players move."""
        return [entries.Cancel(each.in_short) for each in self.later]

    @property
    def keep(self) -> entries.Keep:
        """Give the entry to write after the correction, so that nobody moves."""
        return entries.Keep(self.match.in_short)


def late_correction(after: Competition, correction: entries.Correct) -> LateCorrection | None:
    match = after.match(correction.match.number or 0)
    if not (match and after.is_held(match)):
        return None
    return LateCorrection(match, [] if after.is_sealed(after.phase_of(match)) else after.resting_on(match))


def seat_changes(before: Competition, after: Competition) -> Iterator[tuple[Match, str, str]]:
    """For each seat that changes hands, give the match, the name that comes into it and the name that leaves."""
    for match in after.matches:
        were, are = (
            [player.name for player in each.players] if each else [] for each in (before.match(match.number), match)
        )
        coming, leaving = [each for each in are if each not in were], [each for each in were if each not in are]
        yield from ((match, *names) for names in zip(coming, leaving, strict=False))


def matches_by_place(competition: Competition) -> dict[tuple[int, int], Match]:
    return {competition.place_of(match): match for match in competition.matches}


def is_draw_line(text: str) -> bool:
    return draw_line_kind(text) is not None


def covered_by_undo(event: Event, competition: Competition, actions: Sequence[list[str]]) -> list[Line]:
    """List the lines of the competition's last action. Each of `actions` was written in one go, oldest first."""
    standing = event.undoable.get(fold(competition.name), [])
    for lines in reversed(actions):
        tail = standing[-len(lines) :]
        if lines == [line.source for line in tail]:
            return tail
    # Of what was typed in an editor, the list of players and the settings above it are not actions.
    typed = [line for line in standing if line.number >= (competition.results_begin or float("inf"))]
    return list(takewhile(lambda line: is_draw_line(line.text), reversed(typed)))[::-1] or typed[-1:]


def next_to_undo(event: Event, among: Collection[str] | None, actions: Sequence[list[str]]) -> Competition:
    """Find the competition with the latest action, among those named or, with None, among them all."""
    if actions and (line := read_line(actions[-1][-1])) and line.sets("date"):
        raise Refusal("A date cannot be undone.", 'Type the right one. To take back a result, use "cancel".')
    last_lines = {
        each: lines[-1].number
        for each in event.competitions
        if (among is None or each.name in among) and (lines := covered_by_undo(event, each, actions))
    }
    if not last_lines:
        raise Refusal("There is nothing to undo.", "To change the players or the settings, edit the file.")
    return max(last_lines, key=last_lines.__getitem__)


def fault_in_later_phases(before: Competition, after: Competition, first_line: int) -> Problem | None:
    """Find what the settings from this line on would make unplayable."""
    known = [each.wherever for each in in_later_phases(before)]
    return next(
        (each for each in in_later_phases(after) if each.line >= first_line and each.wherever not in known), None
    )
