"""These functions find the match that an entry means, or say why it cannot mean any."""

from drawsheet.engine.competition import Competition
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.options import HOME_AND_AWAY
from drawsheet.journal.writing import write_entry, write_result
from drawsheet.model.entries import Correct, Result, Which
from drawsheet.model.match import Match, State
from drawsheet.model.outcome import Duel
from drawsheet.model.problems import Reason, Refusal
from drawsheet.model.scorebook import no_matches
from drawsheet.model.sides import Partners, Player, players_of
from drawsheet.model.text import in_words
from drawsheet.ranking.levels import Level


class AlreadyPlayed(Refusal):
    pass


def any_match(competition: Competition, which: Which, played: bool = False) -> Match:
    """Find the match. Names alone mean their earliest unplayed one or, with `played`, the latest that has begun."""
    if match := _existing(competition, which, played):
        return match
    if check_drawn(competition).scorebook:
        raise no_matches()
    if which.number is not None:
        last = max((match.number for phase in competition.phases for match in phase.matches[-1:]), default=0)
        remedy = f"The matches run from M1 to M{last}." if last else "No match has been paired yet."
        raise Refusal(f"There is no match M{which.number}.", remedy, f"M{which.number}")
    names = in_words(player.name for player in which.sides)
    raise Refusal(
        (f"{names} do not meet now: " if len(which.sides) > 1 else "")
        + f"{_whereabouts(competition, players_of(which.sides))}.",
        "Check the names, and whether an earlier result is missing.",
        which.sides[0].name,
    )


def _existing(competition: Competition, which: Which, played: bool) -> Match | None:
    if which.number is not None:
        match = competition.match(which.number)
        if match and not holds(match, which):
            check_drawn(competition)
            raise Refusal(
                f"{match.id} is {match.pairing}; {_whereabouts(competition, players_of(which.sides))}.",
                "The match number and the names must agree: mend one of them.",
                match.id,
                kind=Reason.NAMES_DISAGREE,
            )
        return match
    player = players_of(which.sides)[0]
    is_paired = not played and competition.playing and competition.playing.is_paired
    between = [match for match in competition.matches_to_come(player) if holds(match, which)] if is_paired else []
    between = between or [match for match in competition.matches_of(player) if holds(match, which)]
    # With a home and an away, the order of the names says which leg is meant.
    between = [
        each for each in between if not which.sides[1:] or each.sides == which.sides or not _has_legs(competition, each)
    ] or between
    begun = [match for match in reversed(between) if match.has_begun]
    coming = sorted((match for match in between if match.is_to_come), key=lambda match: not match.started)
    return next(iter(begun + coming if played else coming + begun), None)


def _has_legs(competition: Competition, match: Match) -> bool:
    phase = competition.phase_of(match)
    return phase.settings[HOME_AND_AWAY] and HOME_AND_AWAY in phase.setup.options


def holds(match: Match, which: Which) -> bool:
    """Say whether the match has the sides that are named. One name will do for a side of partners."""
    if set(which.sides).issubset(match.seats):
        return True
    if not isinstance(match.seats[0], Partners) and not isinstance(match.seats[-1], Partners):
        return False
    seats = {match.seat_named(side) for side in which.sides}
    return None not in seats and len(seats) == len(which.sides)


def unplayed_match(competition: Competition, which: Which, by_result: bool) -> Match:
    """Find the match for a result or a start. Where players are paired as they go, it may be a new one."""
    if not which.sides:
        # A number alone would be taken from the fixed draw, and give the score to the wrong players.
        check_no_draw_waits(competition)
    if is_new_pairing(competition, which) and (playing := competition.paired_phase):
        return playing.pairing(which, by_result)
    return any_match(competition, which)


def is_new_pairing(competition: Competition, which: Which) -> bool:
    """Say whether a result or a start for these sides would make a new match."""
    if which.number is not None:
        return not competition.match(which.number) and competition.paired_phase is not None
    if not competition.paired_phase:
        return False
    return not any(holds(match, which) for match in competition.matches_to_come(players_of(which.sides)[0]))


def match_for_result(competition: Competition, result: Result) -> Match:
    which = result.match
    match = unplayed_match(competition, which, by_result=True)
    if match.is_decided_by_card:
        # A total may follow its card as well as come before it.
        return match
    if match.outcome:
        if match.duel and isinstance(result.outcome, Duel):
            again = Correct(Which(match.number, which.sides or match.sides), result.outcome)
            remedy = f"To change it, write: {write_entry(again, competition.roster)}"
        else:
            remedy = 'To change it, put "correct" before the line.'
        raise AlreadyPlayed(f"{match.id} already has a result: {result_of(match)}.", remedy)
    check_playable(competition, match)
    return match


def check_no_draw_waits(competition: Competition) -> None:
    if competition.waiting_draw and competition.coming_phase:
        raise Refusal(
            f"The written draw has an error on line {competition.waiting_draw.line}, so its matches are not known.",
            "Mend that line first.",
        )


def paired_match(competition: Competition, which: Which) -> Match:
    if playing := competition.paired_phase:
        return playing.pairing(which, by_result=False)
    formats = dict.fromkeys(each.spoken_of_as or name for name, each in FORMATS.items() if each.rules.is_paired)
    cause = f'"pair" is for {in_words(formats)}. Here the draw decides who meets.'
    raise Refusal(cause, "Remove the line.", kind=Reason.DOES_NOT_APPLY)


def played_match(competition: Competition, which: Which, or_paired: bool = False) -> Match:
    """Find a match that has a result. With `or_paired`, a pairing without one will do, and comes first."""
    match = any_match(competition, which, played=False) if or_paired else None
    if match and competition.phase_of(match).is_paired:
        return match
    match = any_match(competition, which, played=True)
    if not (match.outcome or (or_paired and match.has_begun)):
        check_playable(competition, match)
        raise Refusal(f"{match.id} ({match.pairing}) has no result yet.", "Enter its result in the usual way.")
    return match


def check_playable(competition: Competition, match: Match) -> None:
    if match.outcome:
        raise Refusal(f"{match.id} has been played: {result_of(match)}.", "Check the match.", match.id)
    if match.state in (State.BYE, State.VOID):
        what = "a bye" if match.state is State.BYE else "not needed"
        raise Refusal(f"{match.id} is {what}, so it is not played.", "Check the match number.", match.id)
    if match.state is State.WAITING:
        if number := check_drawn(competition).round_to_seat:
            remedy = 'Type "next" at the prompt, or write its heat lines above the results.'
            raise Refusal(f"Round {number} has not been seated yet.", remedy, kind=Reason.NOT_DRAWN)
        raise Refusal(f"{match.id} is not ready: it is {match.pairing}.", "Enter the earlier results first.", match.id)


def result_of(match: Match) -> str:
    return write_result([side.name for side in match.sides], match.outcome) if match.outcome else match.pairing


def too_few_players(cause: str, whom: str = "two players") -> Refusal:
    return Refusal(cause, f'List at least {whom} above this line, under "Players:".', kind=Reason.TOO_FEW_PLAYERS)


def check_drawn(competition: Competition) -> Phase:
    """Give the phase that is being played, or refuse with the reason why nothing can be played for now."""
    if not (phase := competition.playing):
        if competition.phases and (wanted := competition.settings.players_from):
            cause = f"{competition.name} is waiting for its players from {wanted.competition}."
            raise Refusal(cause, "Enter the results there first, and any ruling.")
        raise too_few_players("There are no matches yet.")
    if competition.needs_draw:
        raise Refusal(
            "The draw has not been made yet.",
            'Type "next" at the prompt to make it, or write its lines above the results.',
            kind=Reason.NOT_DRAWN,
        )
    if (not phase.matches or phase.is_played_out) and (fault := next((f for f in phase.faults() if f.is_error), None)):
        raise Refusal(fault.cause, fault.remedy)
    if not any(match.is_playable for match in phase.matches) and (ties := phase.undecided()):
        raise ruling_awaited(ties[0])
    return phase


def ruling_awaited(level: Level) -> Refusal:
    names = [player.name for player in level]
    return Refusal(
        f"Play is waiting for a ruling: {in_words(names)} are level at the cut.",
        f'Put them in order, like "ruling {", ".join(names[:12])}".',
        kind=Reason.AWAITS_RULING,
    )


def _whereabouts(competition: Competition, players: tuple[Player, ...]) -> str:
    def of(player: Player) -> str:
        match = competition.next_match(player)
        if not match:
            return f"{player.name} has no match to come"
        return f"{player.name} meets {match.against(player)} in {match.id}"

    return ", and ".join(map(of, players[:3]))
