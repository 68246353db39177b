"""Prints one player's competition round by round, and then sets it against their usual level."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from pathlib import Path
from statistics import fmean

from drawsheet.club import form, opening, people, review
from drawsheet.club.archive import PastEvent, remember
from drawsheet.club.folders import Archive
from drawsheet.club.records import is_record
from drawsheet.desk.replies import Styled, Text
from drawsheet.engine.competition import Competition
from drawsheet.engine.replay import replay_bytes
from drawsheet.engine.stats import Figure
from drawsheet.journal.disk.decoding import decode
from drawsheet.journal.writing import write_figures
from drawsheet.model.match import Match
from drawsheet.model.outcome import Ending, Finish, spell
from drawsheet.model.sides import Side
from drawsheet.model.text import counted
from drawsheet.reports.language import ordinal
from drawsheet.reports.words import one_of_round
from drawsheet.terminal.club_views import archive
from drawsheet.terminal.club_views.wanted import Wanted
from drawsheet.terminal.console import report, say, say_table, warn

_MEANINGS = {
    "better": "Luck alone is unlikely to explain so many wins.",
    "worse": "Luck alone is unlikely to explain so few wins.",
    "usual": "Luck alone could explain the difference.",
}


def show_review(name: str, file: Path, paths: Sequence[Path], chosen: str | None, wanted: Wanted) -> int:
    """Print one player's review, and give the exit status."""
    if file.is_dir() or is_record(file):
        from drawsheet.terminal.records import reviewing

        found = archive.gather([file, *paths])
        reviewing.of_loose_records(name, file, chosen, found, wanted)
        return int(found.has_errors)
    data = opening.read_file(file)
    event = replay_bytes(data, file.stem)
    report(file, event.errors)
    if event.is_refused:
        return 1
    own, earlier = remember(event, decode(data).text, str(file)), archive.gather(paths, but=file)
    directory = people.Directory(sorted([*earlier.events, own], key=lambda each: each.order))
    person, showings = review.showings(name, event, own, chosen, directory)
    if not wanted.as_json:
        _show_results(person, showings, own, earlier, directory, wanted.today)
    if wanted.as_json or wanted.output or any(each.past.links for each in showings):
        from drawsheet.terminal.records import reviewing

        reviewing.of_results(person, own, [each.past.name for each in showings], earlier, directory, wanted)
    return int(bool(event.errors) or earlier.has_errors)


def _show_results(
    person: people.Profile,
    showings: Sequence[review.Showing],
    own: PastEvent,
    earlier: Archive,
    directory: people.Directory,
    today: date,
) -> None:
    usual = review.usual_share(person, earlier.events, directory, own.day or today)
    say(Styled(f"{person.name} at {own.title}", "bold"), f", {own.day}" if own.day else "")
    for competition, past, results, cards, place, share in showings:
        say(Styled(f"\n[{competition.name}]" if own.has_several else "", "bold"))
        figures = [each for _, each in past.figures if person in directory.named(each.name)]
        rows = [[*_result(competition, *each), *_of_match(each[0], figures)] for each in results]
        if rows:
            say_table(rows)
        elif not any(cards):
            say("  No results.")
        for card in filter(None, cards):
            say(f"  {_as_written(card)}")
        if place:
            word = "Finished" if past.is_closed or past.is_complete else "So far"
            say(f"  {word} {ordinal(place)} of {len(past.entrants)}.")
        if results or not cards:
            _show_verdict(share, usual)
        for statistic in competition.settings.stats:
            if now := [float(each.value) for each in figures if each.statistic == statistic]:
                before = form.usual_figures(person, statistic, earlier.events, directory, own.day or today)
                _show_comparison(form.Comparison(statistic, now, before))
    if undated := sum(not each.day for each in earlier.events):
        warn(f'Left out for want of a "Date:" line: {counted(undated, "file")}.')


def _result(competition: Competition, match: Match, players: Sequence[Side], side: int) -> Iterator[Text]:
    yield Styled(one_of_round(competition.round_name(match)), "dim")
    outcome = match.outcome
    assert outcome
    if not (duel := match.duel):
        is_placed = outcome.figure(side) is not None or not outcome.written(side)
        yield f"{ordinal(outcome.place(side))} of {len(players)}" if is_placed else ""
        yield from ("", outcome.written(side))
        return
    outcome = duel.flipped() if side else duel
    verbs: dict[int | None, Text] = {0: Styled("beat", "good"), 1: "lost to", None: "drew with"}
    yield "did not meet" if outcome.ending is Ending.BOTH_ABSENT else verbs[outcome.winner]
    yield players[1 - side].name
    yield ", ".join(filter(None, [" ".join(map(str, outcome.sets)), *outcome.marks]))


def _as_written(card: Mapping[int, Finish]) -> str:
    figures = (card[number].text if number in card else "-" for number in range(1, max(card) + 1))
    return f"Handed in: {', '.join(figures)}."


def _of_match(match: Match, figures: Sequence[Figure]) -> list[str]:
    own = ((each.statistic.name, each.value) for each in figures if each.match == match.number)
    return [write_figures(own)] if figures else []


def _show_comparison(comparison: form.Comparison) -> None:
    statistic, now, usual = comparison
    say("\n  ", Styled(statistic.name, "bold"), " in a match", " (less is better)" if statistic.low_is_good else "")
    say_table([["This time", *_mean(now)], [f"The {review.DAYS} days before", *_mean(usual)]], right=(2,))
    if difference := comparison.difference:
        luck = "could" if comparison.verdict == "usual" else "is unlikely to"
        why = (
            f"Luck alone {luck} explain the difference, which is between {difference[0]:+.2f} and {difference[1]:+.2f}."
        )
    else:
        why = f"It takes {form.FEWEST_NOW} this time, and {review.FEWEST} earlier ones that are not all alike."
    say("  ", Styled(f"Verdict: {comparison.verdict}.", "bold"), f" {why}")


def _mean(values: Sequence[float]) -> list[Text]:
    if not values:
        return ["no matches", "", ""]
    interval = form.interval(values)
    spread = f"95% interval: {interval[0]:.2f} to {interval[1]:.2f}" if interval else ""
    return [f"mean of {counted(len(values), 'match', 'matches')}", f"{fmean(values):.2f}", Styled(spread, "dim")]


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
