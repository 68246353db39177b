"""A social's rounds can be paired ahead, and paired again when someone comes or goes."""

from drawsheet.desk import narration, seating
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.narration import rounds_in_words
from drawsheet.desk.replies import MatchList
from drawsheet.director import proposals
from drawsheet.engine.competition import Competition
from drawsheet.formats.open_ended import OpenEnded
from drawsheet.journal.writing import write_entry
from drawsheet.model.entries import Cancel
from drawsheet.model.match import Match
from drawsheet.model.problems import Refusal
from drawsheet.model.text import counted

_MOST_ROUNDS, _MOST_SEATS = 50, 5000


def pair_all(desk: Desk, name: str) -> None:
    if seating.has_heats_to_seat(desk.competition(name)):
        seating.seat_all(desk, name)
        return
    phase = _social(desk.competition(name), "next all")
    if not (last := phase.last_round):
        raise Refusal('"next all" needs to know how many rounds there are.', 'Type it like "Rounds: 7".')
    if last - phase.round > (most := min(_MOST_ROUNDS, _MOST_SEATS // max(1, len(phase.seeds)))):
        cause = f'"next all" pairs at most {counted(most, "round")} ahead for {counted(len(phase.seeds), "player")}.'
        raise Refusal(cause, 'Lower "Rounds" for now, or type "next" for one round.')
    _write(desk, name, [], last)


def pair_again(desk: Desk, name: str, keeping: int = 0) -> None:
    """Pair the rounds ahead anew, but for the first `keeping`, which are on court though no line says so."""
    competition = desk.competition(name)
    if seating.has_heats_to_seat(competition):
        seating.seat_all(desk, name, again=True)
        return
    phase = _social(competition, "pair again")
    matches = [match for each in phase.rounds_ahead()[keeping:] for match in each]
    matches += [each for each in _of_leavers(competition, phase) if each not in matches]
    if not matches:
        raise Refusal("Every round that is paired has begun.", 'To change one match, type "cancel" and its number.')
    _write(desk, name, [write_entry(Cancel(match.which), competition.roster) for match in matches], phase.round)


def offer_to_pair_again(desk: Desk, competition: Competition) -> Dialogue[None]:
    yield from seating.offer_to_seat_again(desk, competition)
    if not (competition.playing and competition.playing.pairs_rounds_ahead):
        return
    ahead = [each[0].round for each in _social(competition, "pair again").rounds_ahead()]
    if not desk.is_terminal:
        if ahead:
            desk.say(f'Type "pair again" for a new pairing of {rounds_in_words(ahead[0], ahead[-1])}.')
        return
    for keeping, first in enumerate(ahead[:2]):
        if (yield from desk.confirm(f"Pair {rounds_in_words(first, ahead[-1])} again?")):
            pair_again(desk, competition.name, keeping)
            return


def _social(competition: Competition, word: str) -> OpenEnded:
    competition.check_not_closed()
    if isinstance(phase := competition.playing, OpenEnded) and phase.by_rounds:
        return phase
    raise Refusal(f'"{word}" is for socials that are played in rounds, and for heats with "Seating".', 'Type "next".')


def _of_leavers(competition: Competition, phase: OpenEnded) -> list[Match]:
    gone = competition.attendance.withdrawn.keys()
    return [match for match in phase.matches if not (match.has_begun or gone.isdisjoint(match.players))]


def _write(desk: Desk, name: str, cancels: list[str], last: int) -> None:
    lines = [*cancels]
    while True:
        event = desk.imagined({name: lines})
        competition = next(each for each in event.competitions if each.name == name)
        proposed = proposals.proposals(event, competition, desk.clock(), is_asked=True)
        if not proposed or _social(competition, "next").round_to_pair(proposed[0].entry) > last:
            break
        lines += proposals.lines_of(proposed)
    if not lines:
        raise Refusal("No more can be paired now.", "Mexicano and king of the court wait for each round's results.")
    written = desk.write(name, lines)
    new = [match for match in written.after.matches if not written.before.match(match.number)]
    rounds = sorted({match.round for match in new})
    desk.say_saved(f"Paired {rounds_in_words(rounds[0], rounds[-1])}." if new else "Too few are here for a match.")
    if new:
        desk.tell(MatchList(written.after, [match for match in new if match.round == rounds[0]]))
    narration.tell_warnings(desk, written)
