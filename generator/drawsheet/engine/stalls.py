"""These functions say what a competition waits for. Where nothing can be played or drawn, that is a warning."""

from collections.abc import Iterator
from itertools import chain

from drawsheet.engine.applying.figures import figures_awaited
from drawsheet.engine.applying.finding import ruling_awaited
from drawsheet.engine.chain import going_on
from drawsheet.engine.competition import Competition
from drawsheet.engine.cups import Cup
from drawsheet.engine.event import Event
from drawsheet.engine.followers import Follower
from drawsheet.formats.contract import Phase
from drawsheet.model.line import Line
from drawsheet.model.match import State
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.text import counted, in_words


def warnings(event: Event) -> Iterator[Problem]:
    latest: dict[Competition, Line] = {each.competition: each.line for each in event.history}
    for competition in event.competitions:
        if reason := _stalled(event, competition):
            yield latest.get(competition, competition.heading).problem("warning", reason)
    told: set[str] = set()
    for follower in event.followers:
        # Two cups wait for the same ruling.
        if (reason := _cannot_fill(follower)) and reason.cause not in told:
            told.add(reason.cause)
            yield follower.line.problem("warning", reason)
        if (count := follower.too_many) and (places := follower.wanted.places) and not follower.competition.has_opened:
            exact = f'"Players from: {follower.source.name}, best {len(places)}"'
            yield follower.line.warning(
                f"Places {places[0]}-{places[-1]} take {count} players, because some share a place.",
                f"For exactly {len(places)}, write {exact}." if places[0] == 1 else "If that is too many, list them.",
            )
        if not follower.competition.has_opened and (tied := follower.left_out_on_a_tie()):
            yield follower.line.warning(
                f"{in_words(each.name for each in tied)} missed the pairs while level with someone who is in them.",
                f'The list decided. To choose, write "reopen", a "ruling" and "close" in {follower.source.name}.',
            )


def awaited(event: Event, competition: Competition) -> Refusal | None:
    """Say why there is nothing to propose. Give None once it is over, and while there is something."""
    phase = competition.playing
    if competition.closed_at or competition.is_complete:
        return None
    if not phase:
        follower = event.follower(competition)
        if not follower:
            return Refusal("There are fewer than two players.", "Add some more.")
        return _cannot_fill(follower) or Refusal(
            f"{competition.name} takes its players from {follower.source.name}, whose first phase is not settled.",
            "Finish that first.",
        )
    if outstanding := [f"{match.id} ({match.pairing})" for match in phase.matches if match.is_playable]:
        return Refusal(f"Play is waiting for {in_words(outstanding, most=4)}.", "Type 2 to enter a result.")
    return (
        _stalled(event, competition)
        or figures_awaited(competition)
        or next((Refusal(each.cause, each.remedy) for each in phase.faults() if each.is_error), None)
    )


def _stalled(event: Event, competition: Competition) -> Refusal | None:
    """Say why play cannot go on. Settings that cannot be played are left out, being errors at their own lines."""
    phase = competition.playing
    if not phase or competition.closed_at or competition.is_complete or competition.needs_draw:
        return None
    matches = [match for match in phase.matches if match.is_playable]
    if any(match.state is State.PLAYING for match in matches):
        return None
    if not matches and (ties := phase.undecided()):
        return ruling_awaited(ties[0])
    away = {player for player in competition.attendance.absent if phase.is_absent(player)}
    possible = [match for match in matches if away.isdisjoint(match.players)]
    if away and not (possible or competition.can_pair or phase.round_to_seat or (phase.is_open_ended and not matches)):
        wanted = chain(*(match.players for match in matches), phase.free)
        names = [player.name for player in dict.fromkeys(wanted) if player in away]
        names = names or sorted(each.name for each in away)
        return Refusal(
            f"Play is waiting for {in_words(names)}, marked as absent.",
            f'Write "return {names[0]}" when they are back, or "withdraw {names[0]}".',
        )
    floor = event.floor
    if possible and floor.count and not any(floor.table_for(competition, each, [*floor.numbers]) for each in possible):
        return Refusal(
            f"Play is waiting for a {floor.word}: each one is out of service, reserved or in another room.",
            f'Free one, or name one yourself, like "start {possible[0].id}, {floor.name(1)}".',
        )
    return None


def _too_few_seats(cup: Cup, first: Phase) -> Refusal | None:
    competition, source = cup.competition, cup.source
    if cup.wanted.of_each and not (first.by_pool() or first.needs_draw):
        return Refusal(
            f"{source.name} does not begin with pools, so it has no places in each for {competition.name}.",
            f'Write "Players from: {source.name}, best 4" instead.',
        )
    seats = 0 if cup.is_settled or source.closed_at else len(cup.seats.through)
    if (count := seats + len(competition.roster)) > 1 or first.needs_draw:
        return None
    return Refusal(
        f"{competition.name} cannot be played: with those from {source.name} it has {counted(count, 'player')}.",
        'Change "Players from", add players, or write "close" in its section.',
    )


def _cannot_fill(follower: Follower) -> Refusal | None:
    competition, source, wanted = follower.competition, follower.source, follower.wanted
    if competition.playing or competition.closed_at or not source.playing:
        return None
    if level := follower.undecided:
        awaited = ruling_awaited(level)
        return Refusal(awaited.cause, f"{awaited.remedy} That line belongs to {source.name}.", kind=awaited.kind)
    first = source.reached[0]
    if isinstance(follower, Cup):
        return _too_few_seats(follower, first)
    if wanted.places is not None and not wanted.places:
        first_named, last_named = wanted.places.start, wanted.places.stop - 1
        cause = f"Places {first_named}-{last_named} run backwards, so {competition.name} gets nobody."
        return Refusal(cause, f'Write "places {last_named}-{first_named}".')
    who = "those places" if wanted.places else "qualifiers" if wanted.qualified else "non-qualifiers"
    if not wanted.places and first.setup.is_last:
        return Refusal(
            f"{source.name} has only one phase, so it has no {who} for {competition.name}.",
            f'Name places instead, like "Players from: {source.name}, places 5-8".',
        )
    count = _most_to_come(follower, first) + len(competition.roster)
    if count > 1 or not (going_on(first) or wanted.places or source.closed_at):
        return None
    return Refusal(
        f"{competition.name} cannot be played: with {who} of {source.name} it has {counted(count, 'player')}.",
        'Change "Players from", add players, or write "close" in its section.',
    )


def _most_to_come(follower: Follower, first: Phase) -> int:
    """Count how many players the source's first phase could still send."""
    wanted, field, through = follower.wanted, len(first.seeds), going_on(first)
    if follower.is_settled or follower.source.closed_at:
        return 0
    if wanted.places:
        # A shared place may let in more than the range has places.
        return max(field - wanted.places.start + 1, 0)
    if wanted.qualified:
        return through
    return field - through if through < field or first.cut() else field
