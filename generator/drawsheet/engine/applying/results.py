"""The entries that are about one match, or about the phase being played, are applied here."""

from collections.abc import Iterable

from drawsheet.engine.applying import finding
from drawsheet.engine.applying.score_checks import check_highest, doubt_of, doubt_of_total
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Applied, Happening
from drawsheet.engine.floor import Floor, word_for_table
from drawsheet.formats.contract import Phase
from drawsheet.formats.options import HOME_AND_AWAY
from drawsheet.formats.paired import Paired
from drawsheet.journal.grammar.shapes import VERB
from drawsheet.model import entries
from drawsheet.model.entries import AboutMatch, AboutPhase, named_in
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Duel, Outcome
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.text import in_words, masked


def match_meant(competition: Competition, entry: AboutMatch) -> Match:
    if isinstance(entry, entries.Result):
        return finding.match_for_result(competition, entry)
    if isinstance(entry, entries.Pair):
        return finding.paired_match(competition, entry.match)
    if isinstance(entry, entries.Keep):
        kept = finding.any_match(competition, entry.match, played=True)
        if competition.stand_ins_of(kept):
            return kept
    return finding.played_match(competition, entry.match, or_paired=isinstance(entry, entries.Cancel))


def apply(floor: Floor, competition: Competition, entry: AboutMatch, line: Line) -> Applied:
    match = match_meant(competition, entry)
    phase, earlier, touched = competition.phase_of(match), match.outcome, None
    if isinstance(entry, (entries.Result, entries.Correct)):
        touched = _record(competition, phase, match, entry, line)
    elif isinstance(entry, entries.Cancel):
        _cancel(competition, phase, match, line)
    elif isinstance(entry, entries.Keep):
        _keep(competition, phase, match)
    else:
        if entry.table is not None:
            floor.check_usable(entry.table, competition)
        match.table, match.table_word = entry.table, word_for_table(floor, competition)
        take_up(competition, phase, match, line)
    is_upset = phase.is_upset(match)
    happening = Happening(line, competition, entry, match.sides, match, match.outcome, earlier, is_upset, match.table)
    return happening, None if earlier else touched


def take_up(competition: Competition, phase: Phase, match: Match, line: Line) -> None:
    """A line about a match opens its phase, and pairs its players if they were not."""
    competition.open(phase, line)
    if phase.match(match.number) is not match and isinstance(phase, Paired):
        phase.add(match, line)


def apply_to_phase(competition: Competition, entry: AboutPhase, line: Line) -> None:
    """A ruling or an adjustment is about the latest opened phase; a round or a bye, about the one being played."""
    phase = competition.opened[-1] if competition.opened else None
    if not (phase and (isinstance(entry, entries.Ruling | entries.Adjust) or phase.is_last_rounds_bye(entry))):
        if not competition.playing:
            raise finding.too_few_players("There are no players yet.", "two")
        phase = finding.check_drawn(competition)
    for player in named_in(entry):
        if player not in phase.seeds:
            raise Refusal(f"{player.name} is not in the {phase.setup.format}.", "Check the name.", player.name)
    phase.apply(entry, line)
    if entry != entries.Round(1):
        competition.open(phase, line)


def _record(
    competition: Competition, phase: Phase, match: Match, entry: entries.Result | entries.Correct, line: Line
) -> Iterable[Match]:
    check_highest(entry.outcome, None if competition.settings.rubbers else competition.settings.highest_score)
    outcome = phase.accept(match, entry.match, entry.outcome)
    if isinstance(entry, entries.Result) and entry.match.number is None:
        _note_other_leg(competition, phase, match, entry, line)
    touched = give_outcome(competition, phase, match, outcome, line)
    if isinstance(outcome, Duel) and competition.settings.rubbers:
        match.doubt = doubt_of_total(match, outcome, competition.settings, line)
    elif isinstance(outcome, Duel):
        doubt = doubt_of(match, outcome, entry.outcome, phase, line)
        match.doubt = doubt or _other_way_round(phase, match, entry, line)
    return touched


def give_outcome(competition: Competition, phase: Phase, match: Match, outcome: Outcome, line: Line) -> Iterable[Match]:
    take_up(competition, phase, match, line)
    differed = competition.differing(phase) if competition.is_sealed(phase) else None
    touched = phase.record(match, outcome, line)
    if differed is not None and competition.differing(phase) != differed:
        competition.held[match] = line
    match.line, match.ended, match.doubt, match.clashes_with = line, match.ended or line, None, None
    return touched


def _other_way_round(phase: Phase, match: Match, entry: entries.Result | entries.Correct, line: Line) -> Problem | None:
    """Where the sides have names, "Dee 1-0 Ana" says that Dee had White. "Dee beat Ana" does not."""
    named = entry.match.sides
    if named != match.sides[::-1] or not (names := phase.side_names) or VERB.search(masked(line.text)):
        return None
    return line.warning(
        f"{named[0].name} is named first, but the draw gives {names[0]} to {named[1].name} in {match.id}.",
        f"The score counts as written, with {named[1].name} as {names[0]}. To say so, name {named[1].name} first.",
    )


def _note_other_leg(competition: Competition, phase: Phase, match: Match, entry: entries.Result, line: Line) -> None:
    named, may_have_legs = entry.match.sides, HOME_AND_AWAY in phase.setup.options
    if competition.other_leg or not (may_have_legs and entry.outcome.sets) or named[0] == match.seats[0]:
        return
    theirs = phase.matches_of(named[0].players[0])
    if leg := next((each for each in theirs if each.sides == named and each.is_to_come), None):
        competition.other_leg = line.warning(
            f"This counts for {match.id} ({match.pairing}), though {leg.id} ({leg.pairing}) is still to be played.",
            'Write "Home and away: yes" above the results if the first-named side is at home, or else set it to "no".',
        )


def _cancel(competition: Competition, phase: Phase, match: Match, line: Line) -> None:
    if competition.is_sealed(phase):
        raise Refusal(f"{match.id} cannot be cancelled, because the next phase has opened.", 'Use "correct".')
    if later := [each.id for each in competition.resting_on(match)]:
        raise Refusal(
            f"{match.id} cannot be cancelled, because its players have played on: {in_words(later[::-1], most=99)}.",
            "First write " + ", then ".join(f'"cancel {each}"' for each in later) + ".",
        )
    match.started = match.ended = match.table = match.line = match.doubt = match.card = None
    phase.record(match, None, line)


def _keep(competition: Competition, phase: Phase, match: Match) -> None:
    stand_ins = competition.stand_ins_of(match)
    for each in stand_ins:
        each.is_kept = True
    if not (stand_ins or competition.is_held(match)):
        raise Refusal(
            f"There is nothing to keep: no correction of {match.id} is waiting.",
            '"keep" follows a correction that came too late to move the players.',
        )
    competition.held.pop(match, None)
    if match in phase.held:
        phase.keep(match)
