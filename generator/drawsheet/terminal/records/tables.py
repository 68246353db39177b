"""Prints the review of analysed records."""

from collections.abc import Sequence

from drawsheet.backgammon import words
from drawsheet.backgammon.figures import INSUFFICIENT, Figures, Ratio
from drawsheet.backgammon.review import Part, Review
from drawsheet.club.review import DAYS
from drawsheet.desk.replies import Styled, Text
from drawsheet.reports.words import one_of_round
from drawsheet.terminal.console import say, say_table


def show(review: Review) -> None:
    whole = review.whole
    _heading("From the records")
    rows = [["This time", str(len(review.rounds)), *_in_full(whole.now)]]
    if whole.usual:
        rows.append([f"The {DAYS} days before", str(review.usual_matches), *_in_full(whole.usual)])
    say_table(rows, (1, 2, 3, 5), ("", "Matches", "Decisions", "PR", "95% interval", "MWC loss", "95% interval"))
    say("  ", Styled(f"Verdict: {whole.verdict}.", "bold"), f" {words.reason(review)}")
    _heading("By round")
    rows = [
        [one_of_round(match.round), match.opponent, match.score, *_in_full(own)[:-1]] for match, own in review.rounds
    ]
    say_table(rows, (3, 4, 6), ("", "Opponent", "Score", "Decisions", "PR", "95% interval", "MWC loss"))
    _show_parts("By decision", review.by_decision)
    _show_parts("By score", review.by_score)
    _show_parts("By pace", review.by_pace)
    _heading("Error families")
    rows = [
        [label, str(cost.decisions), f"{cost.pr:.2f}", f"{usual.pr:.2f}" if usual else ""]
        for label, cost, usual, _ in words.families(review.families)
    ]
    say_table(rows, (1, 2, 3), ("", "Decisions", "Adds to PR", "Usually"))
    say("\n  ", Styled(words.basis(review), "dim"))


def _heading(text: str) -> None:
    say("\n  ", Styled(text, "bold"))


def _show_parts(heading: str, parts: Sequence[Part]) -> None:
    _heading(heading)
    rows: list[list[Text]] = [
        [
            words.PARTS[each.name],
            *_in_full(each.now)[:3],
            _value(each.usual and each.usual.pr),
            Styled(each.verdict if each.usual else "", "dim" if each.verdict == INSUFFICIENT else ""),
        ]
        for each in parts
    ]
    if rows:
        say_table(rows, (1, 2, 4), ("", "Decisions", "PR", "95% interval", "Usually", "Verdict"))
    else:
        say(f"  {words.NO_TIMES}")


def _in_full(figures: Figures) -> list[str]:
    pr, mwc7, decisions = figures
    return [str(decisions), _value(pr), _interval(pr), _value(mwc7, "%"), _interval(mwc7)]


def _value(ratio: Ratio | None, unit: str = "") -> str:
    return f"{ratio.value:.2f}{unit}" if ratio else ""


def _interval(ratio: Ratio | None) -> str:
    return "{:.2f} to {:.2f}".format(*ratio.interval) if ratio and ratio.interval else ""
