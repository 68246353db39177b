"""Reads and writes `score round 2: Ana 7, Bo 9.5` and `score Ana: 4, 5, -, dnf`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from drawsheet.journal.grammar.lists import FINISH, fields_of, read_finish
from drawsheet.model import limits
from drawsheet.model.entries import Figure, Figures, KeepRound
from drawsheet.model.outcome import Finish
from drawsheet.model.problems import Refusal
from drawsheet.model.roster import Fit, Names, the_one
from drawsheet.model.sides import NONE
from drawsheet.model.text import fold, masked, plain, shortened

EXAMPLES = {"score": "score round 2: Ana 7, Bo 9.5"}
FIGURE = re.compile(rf"{FINISH}|{NONE}", re.I)
AS_IT_IS = "-"
_OF_A_ROUND = re.compile(r"score round ?([-+]?[0-9]+) ?:(.*)", re.I)
# A colon between digits belongs to a time, or to the score of someone called Score.
_OF_A_PLAYER = re.compile(r"score (.+) ?(?::(?![0-9])|(?<![0-9]):)(.*)", re.I)
_KEEP = re.compile(r"keep round ?([0-9]+)\.?", re.I)
_COMMA_IN_A_NUMBER = re.compile("[0-9]+,[0-9]+")
_WHAT_IT_IS = "Write a number like 7 or 9.5, a time like 1:02.35, or dnf, dns or dq."


def is_figures(text: str, names: Names) -> bool:
    """Say whether a line in a list of players gives figures, and is not one more name, like "Score Draw: 2"."""
    seen = masked(text)
    if _OF_A_ROUND.fullmatch(seen):
        return True
    if not (found := _OF_A_PLAYER.fullmatch(seen)):
        return False
    is_listed = names.find(text[slice(*found.span(1))].strip()).fit <= Fit.NO_ACCENTS
    return is_listed or (text.startswith("score ") and bool(FIGURE.fullmatch(found[2].split(",")[0].strip())))


def read_figures(text: str, names: Names) -> Figures | None:
    """Read a `score` line. Any other line gives None."""
    if text[:6].lower() != "score ":
        return None
    seen = masked(text)
    if found := _OF_A_ROUND.fullmatch(seen):
        figures = _of_a_round(round_number(found[1]), text[found.start(2) :].strip(), names)
    elif found := _OF_A_PLAYER.fullmatch(seen):
        figures = _of_a_player(text[slice(*found.span(1))].strip(), text[found.start(2) :].strip(), names)
    else:
        return None
    if not figures:
        raise Refusal("The line has no figures.", f"Write it like: {EXAMPLES['score']}")
    return Figures(tuple(figures))


def read_keep(text: str) -> KeepRound | None:
    return KeepRound(round_number(found[1])) if (found := _KEEP.fullmatch(text)) else None


def round_number(text: str) -> int:
    if len(text) > 4 or not 1 <= int(text) <= limits.ROUNDS:
        raise Refusal(f"There is no round {shortened(text)}.", 'Rounds are numbered from 1 up to "Rounds".', text)
    return int(text)


@lru_cache(maxsize=1024)
def read_figure(text: str) -> Finish | None:
    """Read one figure, or "none" as None."""
    if not FIGURE.fullmatch(figure := plain(text)):
        raise Refusal(f'"{shortened(text)}" is not a number or a time.', _WHAT_IT_IS, text)
    return None if fold(figure) == NONE else read_finish(figure)


def _of_a_round(number: int, text: str, names: Names) -> list[Figure]:
    figures = {}
    for field in fields_of(text, names) if "," in text or text.endswith(".") else filter(None, [text]):
        name, _, figure = field.rpartition(" ")
        found = names.find(name)
        if not name and FIGURE.fullmatch(figure) and not names.find(figure).players:
            raise Refusal(
                f"{figure} has no name before it.", "Give each figure its player, and write 7.5 for 7,5.", figure
            )
        # The 9 of "Table 9" is no figure.
        if not name or (found.fit is not Fit.FULL_NAME and names.find(field).fit <= Fit.NO_ACCENTS):
            raise Refusal(f'"{shortened(field)}" has no figure.', f"Write it like: {EXAMPLES['score']}", field)
        player = the_one(name, names)
        if player in figures:
            raise Refusal(f"{player.name} is named twice.", "Name each player once.", name)
        figures[player] = Figure(player, number, read_figure(figure))
    return [*figures.values()]


def _of_a_player(name: str, text: str, names: Names) -> list[Figure]:
    player = the_one(name, names)
    if ", " in text and (found := _COMMA_IN_A_NUMBER.search(text)):
        remedy = "Write numbers like 7.5 and 1000, with a comma and a space between rounds."
        raise Refusal(f'"{found[0]}" could be one figure or two.', remedy, found[0])
    fields = [field.strip() for field in text.rstrip(".,").split(",")] if text else []
    if "" in fields:
        raise Refusal("A round has nothing between its commas.", f'Write "{AS_IT_IS}" to leave a round as it is.')
    numbered = enumerate(fields, 1)
    return [Figure(player, number, read_figure(field)) for number, field in numbered if plain(field) != AS_IT_IS]


def write_figures_line(entry: Figures, names: Sequence[str]) -> str:
    """Write the line, given the spelling of each of its players. It is about one round, or else one player."""
    texts = [each.finish.text if each.finish else NONE for each in entry.figures]
    if len(entry.rounds) == 1:
        return f"score round {entry.rounds[0]}: {', '.join(map(' '.join, zip(names, texts, strict=True)))}"
    by_round = dict(zip(entry.rounds, texts, strict=True))
    return f"score {names[0]}: {', '.join(by_round.get(number + 1, AS_IT_IS) for number in range(max(by_round)))}"
