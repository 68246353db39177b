"""Splits the text into lines, takes off their times and remarks, and tells their kinds as far as they show."""

import re
from functools import lru_cache
from itertools import islice

from drawsheet.journal.dates import TIME, read_time
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.journal.settings import category_prizes, keys, team_values
from drawsheet.model import limits
from drawsheet.model.line import Kind, Line
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, masked, tidy, unquote

_REMARK = re.compile(r"\s#(?:\s|$)")
_SECTION = re.compile(r"\[([^\[\]]*)\]")
# A colon between digits belongs to a score or a time.
_KEY = re.compile(r"[^:;]{1,40}(?:(?<![0-9])(?<![0-9] ):|:(?! ?[0-9]))")
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
# These entries hold a colon, which must not make settings of them.
_ENTRY_WORDS = ("undo ", "note ", "edit ", "replace ", "add ", "stat ", "score ", "attach ")
_ENTRY_HEAD = re.compile(r"(?:pool|group|box|round) \w{1,3}")
_REMEMBERED_LINES = 16_384
_HEADINGS = {"players": Kind.PLAYERS, "teams": Kind.PLAYERS, "results": Kind.RESULTS}


def split_lines(text: str) -> list[Line]:
    """Read every line that is not blank or a comment."""
    sources = LINE_END.split(text.removesuffix("\x1a"))
    filled = (
        (number, source)
        for number, source in enumerate(sources, 1)
        if source.lstrip()[:1] not in ("", "#") or len(source) > limits.LINE_CHARACTERS
    )
    numbered = list(islice(filled, limits.LINES + 1))
    if len(numbered) > limits.LINES:
        raise Refusal("The file has more than the limit of 200,000 lines.", "Keep each event in a file of its own.")
    return [_copy(line, number) for number, source in numbered if (line := _read_once(source))]


@lru_cache(maxsize=_REMEMBERED_LINES)
def _read_once(source: str) -> Line | None:
    """Every save reads the same lines again, and what a line is does not depend on where it stands."""
    return read_line(source)


def _copy(line: Line, number: int) -> Line:
    """Replay writes into its lines, so each gets its own. `dataclasses.replace` is slower than reading it again."""
    texts = line.source, line.body, line.text, line.remark
    return Line(number, *texts, line.time, line.day, line.kind, line.key, line.value, line.refusal)


def read_line(source: str) -> Line | None:
    line = Line(1, source[: limits.LINE_CHARACTERS], source)
    try:
        if len(source) > limits.LINE_CHARACTERS:
            raise Refusal("The line is longer than the limit of 20,000 characters.", "Split it, or remove it.")
        if "#" in source:
            _take_remark(line)
        line.text = tidy(line.body)
        if not line.text.strip(",; "):
            return None
        if not line.text.isprintable():
            _check_readable(line)
        _classify(line)
    except Refusal as refusal:
        # Its traceback would keep a whole replay alive for as long as the line is remembered.
        line.kind, line.refusal = Kind.BROKEN, refusal.with_traceback(None)
    return line


def _take_remark(line: Line) -> None:
    if tidy(line.source).startswith("#"):
        line.body = ""
    elif found := _REMARK.search(masked(line.source)):
        line.body, line.remark = line.source[: found.start()], tidy(line.source[found.end() :])


def _check_readable(line: Line) -> None:
    if _UNREADABLE.search(line.text):
        line.source, line.text = _UNREADABLE.sub("\ufffd", line.source), _UNREADABLE.sub("\ufffd", line.text)
        raise Refusal(
            "The line holds bytes that are not text in this file's encoding.",
            "Type it again, and save the file as UTF-8.",
            "\ufffd",
        )


def _classify(line: Line) -> None:
    seen = masked(line.text)
    if timed := TIME.match(seen):
        line.text = line.text[timed.end() :]
        line.time = read_time(timed)
    elif section := _SECTION.fullmatch(seen):
        line.kind, line.value = Kind.SECTION, unquote(line.text[1 : section.end(1)].strip())
        if not 0 < len(line.value) <= limits.NAME_CHARACTERS:
            raise Refusal("A competition's name has 1 to 80 characters.", "Write it like [Singles].")
    elif seen.lower() in _HEADINGS:
        line.kind = _HEADINGS[seen.lower()]
    elif ":" in seen:
        _classify_keyed(line, seen)


def _classify_keyed(line: Line, seen: str) -> None:
    colon = seen.index(":")
    key, value = line.text[:colon].strip(), line.text[colon + 1 :].strip()
    if fold(key).startswith(_ENTRY_WORDS) or _ENTRY_HEAD.fullmatch(fold(key)):
        return
    if fold(key) in _HEADINGS:
        line.kind, line.value = _HEADINGS[fold(key)], value
    elif category_prizes.is_line(seen) or team_values.is_squad_line(seen) or (_KEY.match(seen) and _sets(key, value)):
        line.kind, line.key, line.value = Kind.SETTING, key, value


def _sets(key: str, value: str) -> bool:
    """Say whether this is meant as a setting: the key is known or nearly so, or it is one word before a time."""
    return bool(keys.is_key(key) or keys.key_meant(key) or (key.isalpha() and TIME.fullmatch(value)))
