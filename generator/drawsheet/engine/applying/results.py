"""Applying the entries that are about one match, or about the phase being played."""

from drawsheet.engine.applying.finding import check_drawn, match_for_result, paired_match, played_match
from drawsheet.engine.applying.score_checks import check_highest, misfit
from drawsheet.engine.competition import Competition
from drawsheet.formats.contract import Phase
from drawsheet.model.entries import (
    AboutMatch,
    AboutPhase,
    Adjust,
    Cancel,
    Correct,
    Keep,
    Pair,
    Result,
    Round,
    Ruling,
    named_in,
)
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Outcome
from drawsheet.model.problems import Refusal
from drawsheet.model.text import in_words


def match_meant(competition: Competition, entry: AboutMatch) -> Match:
    if isinstance(entry, Result):
        return match_for_result(competition, entry)
    if isinstance(entry, Pair):
        return paired_match(competition, entry.match)
    return played_match(competition, entry.match, or_paired=isinstance(entry, Cancel))


def apply(competition: Competition, entry: AboutMatch, line: Line) -> tuple[Match, Phase, Outcome | None]:
    """Gives the match, its phase, and the outcome that it had before."""
    match = match_meant(competition, entry)
    phase, earlier = competition.phase_of(match), match.outcome
    if isinstance(entry, Cancel):
        _cancel(competition, phase, match, line)
    elif isinstance(entry, Keep):
        _keep(competition, phase, match)
    elif isinstance(entry, Pair):
        competition.chain.open(phase, line)
        phase.add(match, line)
    else:
        _record(competition, phase, match, entry, line)
    competition.chain.forget_unopened()
    return match, phase, earlier


def apply_to_phase(competition: Competition, entry: AboutPhase, line: Line) -> None:
    """A ruling or an adjustment is about the latest opened phase; a round or a bye, about the one being played."""
    chain = competition.chain
    if chain.opened and (isinstance(entry, Ruling | Adjust) or chain.opened[-1].restates(entry)):
        phase = chain.opened[-1]
    elif competition.playing:
        check_drawn(competition)
        phase = competition.playing
    else:
        raise Refusal("There are no players yet.", 'List at least two above this line, under "Players:".')
    for player in named_in(entry):
        if player not in phase.seed_of:
            raise Refusal(f"{player.name} is not in the {phase.setup.format}.", "Check the name.", player.name)
    phase.apply(entry, line)
    if entry != Round(1):
        chain.open(phase, line)
    chain.forget_unopened()


def _record(competition: Competition, phase: Phase, match: Match, entry: Result | Correct, line: Line) -> None:
    chain = competition.chain
    check_highest(entry.outcome, competition.settings.highest_score)
    outcome = phase.accept(match, entry.match, entry.outcome)
    chain.open(phase, line)
    if phase.match(match.number) is not match:
        phase.add(match, line)
    differed = chain.differing(phase) if chain.is_sealed(phase) else None
    phase.record(match, outcome, line)
    if differed is not None and chain.differing(phase) != differed:
        chain.held[match] = line
    match.line, match.ended, match.doubt, match.clashes_with = line, match.ended or line, None, None
    if outcome.decided() != outcome:
        match.doubt = line.warning(
            f"{match.id} ({match.pairing}) counts as a draw, though {outcome.sets[0]} looks like a shoot-out.",
            'If it was one, correct it to something like "1-1, penalties 4-2".',
        )
    elif not outcome.is_draw and (setting := misfit(outcome, phase.distance(match))):
        score = " ".join(map(str, entry.outcome.sets))
        match.doubt = line.warning(
            f'The score {score} of {match.id} ({match.pairing}) does not fit "{setting}".',
            'It counts as written. If it is a slip, use "correct".',
            score.partition(" ")[0],
        )


def _cancel(competition: Competition, phase: Phase, match: Match, line: Line) -> None:
    if competition.chain.is_sealed(phase):
        raise Refusal(f"{match.id} cannot be cancelled, because the next phase has opened.", 'Use "correct".')
    if later := [each.id for each in phase.resting_on(match)]:
        raise Refusal(
            f"{match.id} cannot be cancelled, because its players have played on: {in_words(later[::-1], most=99)}.",
            "First write " + ", then ".join(f'"cancel {each}"' for each in later) + ".",
        )
    match.started = match.ended = match.table = match.line = match.doubt = None
    phase.record(match, None, line)


def _keep(competition: Competition, phase: Phase, match: Match) -> None:
    if not competition.is_held(match):
        raise Refusal(
            f"There is nothing to keep: no correction of {match.id} is waiting.",
            '"keep" follows a correction that came too late to move the players.',
        )
    competition.chain.held.pop(match, None)
    if phase.is_held(match):
        phase.keep(match)
