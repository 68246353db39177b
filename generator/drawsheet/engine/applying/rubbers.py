"""A rubber goes on its match's score card, and the card gives the match its outcome. No format knows of this."""

from collections.abc import Iterator
from contextlib import suppress

from drawsheet.engine.applying import results
from drawsheet.engine.applying.finding import any_match
from drawsheet.engine.applying.score_checks import check_highest, misfit
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Applied, Event, Happening
from drawsheet.formats.contract import Phase
from drawsheet.formats.terms import Distance
from drawsheet.model.entries import Correct, Result, RubberEntry, Which
from drawsheet.model.line import Line
from drawsheet.model.match import Match
from drawsheet.model.outcome import HALF, Duel, Ending, Number, Score, spell
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.rubbers import Rubber, ScoreCard, Turn
from drawsheet.model.text import counted, in_words


def apply(event: Event, competition: Competition, entry: RubberEntry, line: Line) -> Applied:
    """A rubber that decides its match makes two happenings: its own, and the match's result."""
    match = any_match(competition, entry.match)
    phase, earlier = competition.phase_of(match), match.outcome
    card = _card_with(competition, phase, match, entry, line)
    is_stated = bool(earlier) and not match.is_decided_by_card
    outcome = None if is_stated else _outcome(competition, phase, match, card)
    if earlier and not (is_stated or outcome):
        _reopen(competition, phase, match, line)
    if not match.card:
        results.take_up(competition, phase, match, line)
    was_started_by_card = match.card is not None and match.started is match.card.started
    card.started = match.card.started if match.card else line
    match.card = card if card.rubbers else None
    happening = Happening(line, competition, entry, match.sides, match, card=card)
    if not outcome:
        _keep_playing(event, competition, match, card, was_started_by_card)
        return happening, ()
    touched = results.give_outcome(competition, phase, match, outcome, line)
    card.outcome = outcome
    if was_started_by_card:
        # A card is typed in a minute, which says nothing of how long its match took.
        match.started = None
    if not entry.keyword:
        match.ended = line
    if earlier and (earlier == outcome or (not entry.keyword and earlier.winner == outcome.winner)):
        return happening, ()
    event.history.append(happening)
    decided = (Correct if earlier else Result)(match.which, outcome)
    happening = Happening(line, competition, decided, match.sides, match, outcome, earlier, phase.is_upset(match))
    return happening, None if earlier else touched


def _keep_playing(event: Event, competition: Competition, match: Match, card: ScoreCard, was_by_card: bool) -> None:
    if not card.rubbers:
        match.started = None if was_by_card else match.started
    elif not (match.outcome or match.started):
        match.started = card.started
        if event.floor.count:
            event.floor.started(competition, match)


def _card_with(competition: Competition, phase: Phase, match: Match, entry: RubberEntry, line: Line) -> ScoreCard:
    """Make the card as the entry would leave it, so that a refusal has changed nothing."""
    old, order, number = match.card, competition.settings.rubbers, entry.number
    rubbers = dict(old.rubbers) if old else {}
    # A change of "Rubbers" leaves alone a card that is full, or that it would cut short.
    if old and order is not old.order and number <= len(old.order) and (old.is_full or max(rubbers) > len(order)):
        order = old.order
    check_number(match, number, order)
    if number in rubbers and not entry.keyword:
        cause = f"{match.id}.{number} already has a result (line {rubbers[number].line.number})."
        raise Refusal(cause, 'To change it, put "correct" before the line.')
    if number not in rubbers and entry.keyword:
        raise Refusal(f"{match.id}.{number} has no result yet.", "Enter its result in the usual way.")
    if outcome := entry.outcome:
        check_highest(outcome, competition.settings.highest_score)
        distance = phase.distance(match)
        worth = _games(outcome, distance) if competition.settings.team_score == "games" else _share(outcome)
        doubt = None
        if outcome.winner is not None and (setting := misfit(outcome, distance, phase)):
            doubt = line.warning(
                f'The score of {match.id}.{number} does not fit "{setting}".',
                'It counts as written. If it is a slip, use "correct".',
            )
        rubbers[number] = Rubber(number, entry.sides, outcome, worth, line, doubt)
    else:
        del rubbers[number]
    return ScoreCard(order, rubbers)


def check_number(match: Match, number: int, order: tuple[Turn, ...]) -> None:
    if not 1 <= number <= len(order):
        cause = f"There is no rubber {number}: a match has {counted(len(order), 'rubber')}."
        raise Refusal(cause, 'Check the number, or change "Rubbers".', f"{match.id}.{number}")


def _share(outcome: Duel) -> tuple[Number, Number]:
    if outcome.winner is None:
        return (HALF, HALF) if outcome.is_draw else (0, 0)
    return 1 - outcome.winner, outcome.winner


def _games(outcome: Duel, distance: Distance) -> tuple[Number, Number]:
    """A walkover is worth as many games as it takes to win a rubber."""
    if outcome.ending.is_forfeit:
        first, second = _share(outcome)
        return first * (distance.to_win or 1), second * (distance.to_win or 1)
    if not (total := outcome.total) or total.first is None or total.second is None:
        raise Refusal('With "Team score: games", a rubber needs its score.', 'Write it like "M4.1 Dave 3-1 Al".')
    return total.first, total.second


def _outcome(competition: Competition, phase: Phase, match: Match, card: ScoreCard) -> Duel | None:
    """Give the outcome that the card decides, if it does. A level card decides nothing where someone must win."""
    if not (card.is_full or (phase.is_bracket and _cannot_be_caught(competition, phase, match, card))):
        return None
    if all(each.outcome.ending is Ending.BOTH_ABSENT for each in card.rubbers.values()):
        return Duel(None, ending=Ending.BOTH_ABSENT)
    score = card.score
    with suppress(Refusal):
        return phase.accept(match, Which(match.number), Duel(score.leader, (score,))).duel
    return None


def _cannot_be_caught(competition: Competition, phase: Phase, match: Match, card: ScoreCard) -> bool:
    distance, numbers = phase.distance(match), card.score.numbers
    # Where every game of a rubber is played, its winner may take them all.
    games = distance.best_of if distance.best_of and distance.best_of % 2 == 0 else distance.to_win
    most = games if competition.settings.team_score == "games" else 1
    return most is not None and max(numbers) - min(numbers) > most * (len(card.order) - len(card.rubbers))


def _reopen(competition: Competition, phase: Phase, match: Match, line: Line) -> None:
    """Take back the outcome of a match that its card no longer decides. Its teams stay paired."""
    later = competition.resting_on(match)
    if phase.is_paired:
        later = [each for team in match.players for each in phase.matches_of(team) if each.number > match.number]
    if later or competition.is_sealed(phase):
        since = in_words(dict.fromkeys(each.id for each in later)) or "the next phase"
        raise Refusal(
            f"That would leave {match.id} undecided, and play has gone on with {since}.",
            f'Use "correct" on the rubber, or first state the total, like "correct {match.id} {match.label(0)} 5-4 '
            f'{match.label(1)}".',
        )
    match.ended = match.line = match.doubt = None
    phase.record(match, None, line)
    results.take_up(competition, phase, match, line)


def warnings(competition: Competition) -> Iterator[Problem]:
    for match in competition.matches:
        if card := match.card:
            yield from (each.doubt for each in card.rubbers.values() if each.doubt)
            if card.is_full and not match.is_decided_by_card:
                yield from _about_a_full_card(match, card)


def _about_a_full_card(match: Match, card: ScoreCard) -> Iterator[Problem]:
    score, stated = card.score, match.duel
    if not stated:
        if score.leader is None:
            yield card.latest.line.warning(
                f"{match.id} ({match.pairing}) is level at {score}, and needs a winner.",
                f'Say how it was decided, like "{match.id} {score}, tiebreak 1-0".',
            )
    elif not _agrees(stated, score):
        line = max(card.latest.line, match.line or card.latest.line, key=lambda each: each.number)
        total = stated.total or stated.ending.value or "a result without a score"
        yield line.warning(
            f"The rubbers of {match.id} ({match.pairing}) add up to {score}, but its total is given as {total}.",
            f'The total stands. Correct a rubber, or write "correct {match.id} {score}".',
        )


def _agrees(stated: Duel, score: Score) -> bool:
    if (total := stated.total) and None not in (total.first, total.second):
        return (spell(total.first), spell(total.second)) == (spell(score.first), spell(score.second))
    return stated.winner == score.leader or bool(stated.decider and score.leader is None)
