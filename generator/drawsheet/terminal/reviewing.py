"""`review`: one player's competition round by round, and then against their usual level."""

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from pathlib import Path

from drawsheet.club import review
from drawsheet.club.archive import PastCompetition, line_of, remember, results_of, score_of
from drawsheet.club.people import Directory, Person
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.replay import replay_bytes
from drawsheet.journal.disk.decoding import decode
from drawsheet.journal.disk.store import read_bytes
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending, spell
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Ambiguous, Roster
from drawsheet.model.sides import Player
from drawsheet.model.text import counted
from drawsheet.reports.language import ordinal
from drawsheet.reports.words import one_of_round
from drawsheet.terminal import archive
from drawsheet.terminal.club_views import warn
from drawsheet.terminal.console import Styled, Text, report, say, say_table
from drawsheet.terminal.desk import pick_competition, unreadable

_MEANINGS = {
    "better": "Luck alone is unlikely to explain so many wins.",
    "worse": "Luck alone is unlikely to explain so few wins.",
    "usual": "Luck alone could explain the difference.",
}


def show_review(name: str, file: Path, paths: Sequence[Path], chosen: str | None, today: date) -> int:
    """Gives the exit status."""
    try:
        data = read_bytes(file)
    except OSError as error:
        raise unreadable(file, error) from None
    event = replay_bytes(data, file.stem)
    report(file, event.errors)
    if event.is_refused:
        return 1
    own, earlier = remember(event, decode(data).text, str(file)), archive.gather(paths, but=file)
    earlier.tell()
    directory = Directory(sorted([*earlier.events, own], key=lambda each: each.order))
    wanted = [pick_competition(event, chosen)] if chosen else event.competitions
    entered = {
        competition: (past, _people_of(past, directory))
        for competition, past in zip(event.competitions, own.competitions, strict=True)
        if competition in wanted
    }
    person = _person(name, [each for _, people in entered.values() for each in people])
    usual = review.usual_share(person, earlier.events, directory, own.day or today)
    say(Styled(f"{person.name} at {event.title}", "bold"), f", {own.day}" if own.day else "")
    for competition, (past, people) in entered.items():
        if person in people:
            say(Styled(f"\n[{competition.name}]" if own.has_several else "", "bold"))
            now = _show_rounds(event, competition, person, directory)
            places = (each.place for each in past.entrants if person in directory.named(each.player.name))
            if place := next(places, None):
                word = "Finished" if past.is_closed or past.is_complete else "So far"
                say(f"  {word} {ordinal(place)} of {len(past.entrants)}.")
            _show_verdict(now, usual)
    if undated := sum(not each.day for each in earlier.events):
        warn([f'Left out for want of a "Date:" line: {counted(undated, "file")}.'])
    return int(bool(event.errors) or earlier.status)


def _people_of(past: PastCompetition, directory: Directory) -> list[Person]:
    players = [*(each.player for each in past.entrants), *past.replaced]
    return [person for player in players for person in directory.named(player.name)]


def _person(typed: str, people: Sequence[Person]) -> Person:
    """Found as at the prompt, and by an earlier spelling too."""
    roster, known = Roster(), {}
    for person in dict.fromkeys(people):
        for name in (person.name, *person.aliases):
            known[player := Player(name)] = person
            roster.add(player)
    found = {known[player]: player for player in roster.find(typed).players or roster.beginning_with(typed)}
    if len(found) > 1:
        raise Ambiguous(typed, tuple(found.values()))
    if not found and "/" in typed:
        raise Refusal("A review is about one person.", "Name one of the pair.")
    if not found:
        raise roster.unknown(typed)
    return next(iter(found))


def _show_rounds(event: Event, competition: Competition, person: Person, directory: Directory) -> review.Form:
    rows, scores = [], []
    for match, players in sorted(results_of(event, competition), key=lambda each: line_of(each[0])):
        for side in (side for side, each in enumerate(players) if person in directory.named(each.name)):
            round_name = one_of_round(competition.phase_of(match).round_name(match))
            rows.append([Styled(round_name, "dim"), *_result(match, players, side)])
            if (score := score_of(match)) is not None:
                scores.append(1 - score if side else score)
    say_table(rows or [["  No results."]])
    return review.share_of(scores)


def _result(match: Match, players: Sequence[Player], side: int) -> Iterator[Text]:
    outcome = match.outcome
    assert outcome
    if outcome.finishes:
        finish = outcome.finishes[side]
        yield f"{ordinal(finish.place)} of {len(players)}" if finish.value is not None or not finish.text else ""
        yield from ("", finish.text)
        return
    outcome = outcome.flipped() if side else outcome
    verbs: dict[int | None, Text] = {0: Styled("beat", "good"), 1: "lost to", None: "drew with"}
    yield "did not meet" if outcome.ending is Ending.BOTH_ABSENT else verbs[outcome.winner]
    yield players[1 - side].name
    yield ", ".join(filter(None, [" ".join(map(str, outcome.sets)), *outcome.marks]))


def _show_verdict(now: review.Form, usual: review.Form) -> None:
    say()
    say_table([["This time", *_figures(now)], [f"The {review.DAYS} days before", *_figures(usual)]], right=(2,))
    verdict = review.verdict(now, usual)
    if verdict in _MEANINGS:
        low, high = review.difference(now, usual)
        why = f"{_MEANINGS[verdict]} The difference is between {low * 100:+.0f} and {high * 100:+.0f} in a hundred."
    else:
        why = f"It takes {review.FEWEST} earlier ones." if now.matches else "Walkovers and heats do not count."
    say("  ", Styled(f"Verdict: {verdict}.", "bold"), f" {why}")


def _figures(share: review.Form) -> list[Text]:
    if not share.matches:
        return ["no matches", "", ""]
    low, high = share.interval
    won = f"won {spell(Fraction(share.wins))} of {share.matches}"
    return [won, f"{share.value:.0%}", Styled(f"95% interval: {low:.0%} to {high:.0%}", "dim")]
