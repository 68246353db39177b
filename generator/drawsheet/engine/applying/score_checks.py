"""A score that is impossible is refused, and one that is unlikely gets a warning."""

from drawsheet.formats.contract import Phase
from drawsheet.formats.options import LENGTH
from drawsheet.formats.terms import Distance
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import Duel, Ending, Number, Outcome, Score, spell
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.settings import CompetitionSettings


def check_highest(outcome: Outcome, highest: int | None) -> None:
    if highest is None or outcome.ending is Ending.RETIRED:
        return
    for number in outcome.numbers:
        if number > highest:
            raise Refusal(
                f"The score {spell(number)} is too high: the highest here is {highest}.",
                f"Give scores from 0 to {highest}.",
                spell(number),
            )


def doubt_of(match: Match, duel: Duel, typed: Outcome, phase: Phase, line: Line) -> Problem | None:
    is_draw = duel.is_draw
    if is_draw and duel.decided() != duel:
        return line.warning(
            f"{match.id} ({match.pairing}) counts as a draw, though {duel.sets[0]} looks like a shoot-out.",
            'If it was one, correct it to something like "1-1, penalties 4-2".',
        )
    if not is_draw and (setting := misfit(duel, phase.distance(match), phase)):
        score = " ".join(map(str, typed.sets))
        return line.warning(
            f'The score {score} of {match.id} ({match.pairing}) does not fit "{setting}".',
            'It counts as written. If it is a slip, use "correct".',
            score.partition(" ")[0],
        )
    return None


def doubt_of_total(match: Match, duel: Duel, settings: CompetitionSettings, line: Line) -> Problem | None:
    """Between teams, "Best of" and "Length" describe one rubber, and only their number limits the total."""
    if settings.team_score == "games" or not duel.total or sum(duel.total.numbers) <= len(settings.rubbers):
        return None
    return line.warning(
        f"The score {duel.total} of {match.id} ({match.pairing}) is more than its {len(settings.rubbers)} rubbers.",
        'It counts as written. If it is a slip, use "correct".',
    )


def misfit(outcome: Duel, distance: Distance, phase: Phase) -> str | None:
    """Name the setting that the score does not fit, if any."""
    length, best_of = distance
    if not (length or best_of) or outcome.ending is not Ending.PLAYED or not (total := outcome.total):
        return None
    is_one_game = len(outcome.sets) == 1 and best_of in (None, 1)
    if best_of and not is_one_game and not _fits_best_of(total, best_of, phase):
        return f"Best of: {best_of}"
    if length and (is_one_game or len(outcome.sets) > 1) and not outcome.decider:
        games = [score for score in outcome.sets if not score.bracketed]
        # Without "Best of", a length may count the sets rather than what is inside them.
        if not all(_fits_length(game, length, phase) for game in games) and (
            best_of or not _fits_length(total, length, phase)
        ):
            return f"Length: {length}"
    return None


def _high_and_low(score: Score) -> tuple[Number, Number]:
    numbers = score.numbers
    return max(numbers, default=0), min(numbers) if len(numbers) == 2 else 0


def _fits_best_of(total: Score, best_of: int, phase: Phase) -> bool:
    high, low = _high_and_low(total)
    if 2 * high <= best_of and (phase.timer or (total.drawn and high + low + total.drawn >= best_of)):
        return True
    return not total.numbers or (
        high + low <= best_of and (2 * high == best_of == 2 * low or 0 < 2 * high - best_of <= 2)
    )


def _fits_length(score: Score, length: int, phase: Phase) -> bool:
    high, low = _high_and_low(score)
    may_pass = any(each.or_more for each in phase.settings[LENGTH])
    if (phase.timer and high < length) or (may_pass and low < length <= high):
        return True
    went_to_deuce = low >= length - 1 and high - low <= 2
    return not score.numbers or (high > low and (high == length or went_to_deuce))
