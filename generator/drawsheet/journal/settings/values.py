"""Reads the kinds of value that many settings share, such as numbers, choices and lists."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from drawsheet.journal.grammar.scores import NUMBER, read_number, score_runs
from drawsheet.model.outcome import Number, Score
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, in_words, nearest, plain, shortened
from drawsheet.model.values import Through

T = TypeVar("T")

YES_OR_NO = {"yes": True, "no": False, "on": True, "off": False, "true": True, "false": False}
_MOST_VALUES = 100
_MINUTES_IN_A_DAY = 24 * 60
_COMMA_IN_A_NUMBER = re.compile(r"(?<![0-9,.])([0-9]{1,9}),([0-9]{1,3})(?![0-9.]|,[0-9])")


def words(text: str) -> str:
    return " ".join(fold(text).replace("-", " ").replace(",", " ").rstrip(".").split())


def misfit(text: str, remedy: str) -> Refusal:
    return Refusal(f'"{shortened(text)}" does not fit.', remedy, text)


def one_of(choices: Mapping[str, T]) -> Callable[[str], T]:
    by_words = {words(name): value for name, value in choices.items()}

    def read(text: str) -> T:
        if words(text) in by_words:
            return by_words[words(text)]
        close = nearest(text, tuple(choices))
        first_names = {value: name for name, value in reversed(list(choices.items()))}
        offer = in_words((f'"{name}"' for name in choices if name in first_names.values()), "or", most=20)
        remedy = f'Did you mean "{close}"?' if close else f"Write {offer}."
        raise Refusal(f'"{shortened(text)}" is not one of its values.', remedy, text)

    return read


yes_or_no = one_of(YES_OR_NO)


def whole(least: int, most: int, unit: str = "") -> Callable[[str], int]:
    def read(text: str) -> int:
        found = re.fullmatch(rf"([0-9]{{1,9}})(?: ?(?:{unit}))?\.?", fold(text))
        if found and least <= int(found[1]) <= most:
            return int(found[1])
        raise misfit(text, f"Write a whole number from {least} to {most:,}.")

    return read


def minutes(least: int) -> Callable[[str], int]:
    return whole(least, _MINUTES_IN_A_DAY, "m|mins?|minutes?")


def or_none(read: Callable[[str], T]) -> Callable[[str], T | None]:
    return lambda text: None if words(text) in ("none", "no limit") else read(text)


def several(read: Callable[[str], T]) -> Callable[[str], tuple[T, ...]]:
    def read_all(text: str) -> tuple[T, ...]:
        if text.count(",") >= _MOST_VALUES:
            raise misfit(text, f"Give at most {_MOST_VALUES} values.")
        return () if words(text) == "none" else tuple(read(part.strip()) for part in text.split(","))

    return read_all


def amounts(read: Callable[[str], T]) -> Callable[[str], tuple[T, ...]]:
    """Make a reader of points or prizes, best first, that does not take "1, 0,5, 0" or "1,000, 500" for more."""

    def read_all(text: str) -> tuple[T, ...]:
        for found in _COMMA_IN_A_NUMBER.finditer(plain(text)):
            if int(found[2]) > int(found[1]) or (found[2][0] == "0" and found[2][1:]):
                raise Refusal(
                    f'"{found[0]}" could be one number or two.',
                    "Write numbers like 0.5 and 1000, with a comma and a space between them.",
                    found[0],
                )
        return several(read)(text)

    return read_all


def number(text: str) -> Number:
    found = re.fullmatch(rf"([-+]?)({NUMBER})", plain(text))
    size = read_number(found[2]) if found else None
    if not found or size is None:
        raise misfit(text, "Write a number, like 3 or 0.5.")
    return -size if found[1] == "-" else size


def pace(text: str) -> Number:
    taken = number(re.sub(r"(?i) ?min(?:ute)?s?$", "", text))
    if not 0 < taken <= _MINUTES_IN_A_DAY:
        raise misfit(text, "Write the minutes that a match takes, or a point of its length.")
    return taken


def version(text: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,8}", text):
        raise Refusal(f'"{shortened(text)}" is not a version of the file format.', 'Write "Drawsheet: 1".', text)
    return int(text)


def through(text: str) -> Through:
    found = re.fullmatch(r"all|([1-9][0-9]{0,3})( overall)?", words(text))
    if not found:
        raise misfit(text, 'Write how many go on, like 2, "8 overall" or "all".')
    return Through(int(found[1]) if found[1] else None, bool(found[2]))


def walkover_score(text: str) -> Score:
    for _, end, sets in score_runs(fold(text), 0):
        if end == len(fold(text)) and len(sets) == 1 and sets[0].leader == 0:
            return sets[0]
    raise misfit(text, "Write the winner's score first, like 3-0.")
