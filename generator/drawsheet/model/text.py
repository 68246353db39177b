"""Evens out the differences in typing that do not matter, and handles the quotes that protect a name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

# Each character gives exactly one, so that a position in the plain text is a position in the original.
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′´`", "'")
    | dict.fromkeys("“”„‟″", '"')
    | dict.fromkeys("‐‑‒–—−－", "-")
    | dict.fromkeys("\t\u00a0\u2007\u202f\u3000", " ")
    | dict(zip("０１２３４５６７８９：；，", "0123456789:;,", strict=True))
)
_NOT_PLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# Unicode does not take these letters apart into a base and an accent.
UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_QUOTED = re.compile(r'(?<![^\s,;:(=])"(?:[^"]|"")*+"(?![^\s,;:.)=])')
_HIDDEN = "\ue000"
_LONGEST_SLIP = 100
# These say how much of two words must agree, by difflib's measure, for one to be a slip for the other.
ALIKE, FAIRLY_ALIKE = 0.75, 0.6


def plain(text: str) -> str:
    """Make quotes straight, and dashes and spaces ordinary, without changing the length of the text."""
    # Looking first is six times quicker than translating, and nearly every line is plain already.
    return text.translate(_PLAIN) if _NOT_PLAIN.search(text) else text


def tidy(text: str) -> str:
    """Drop extra spaces, and the invisible marks that pasting brings along."""
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """Reduce a name or a keyword to what all its spellings have in common."""
    if text.isascii():
        return " ".join(plain(text).lower().split())
    return tidy(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", plain(text)).casefold()))


def without_accents(folded: str) -> str:
    if folded.isascii():
        return folded
    return _ACCENTS.sub("", unicodedata.normalize("NFD", folded)).translate(UNACCENTED)


def masked(text: str) -> str:
    """Make the text plain and blank out its quoted names, so that patterns cannot see into them."""
    text = plain(text)
    return _QUOTED.sub(lambda found: _HIDDEN * len(found[0]), text) if '"' in text else text


def is_quoted(text: str) -> bool:
    return plain(text[:1]) == '"' and _QUOTED.fullmatch(plain(text)) is not None


@lru_cache(maxsize=4096)
def unquote(text: str) -> str:
    return tidy(re.sub('(["“”„‟″])["“”„‟″]', r"\1", text[1:-1])) if is_quoted(text) else text


def quote(text: str) -> str:
    return '"' + re.sub('(["“”„‟″])', r"\1\1", text) + '"'


def split_fields(text: str, separators: str) -> list[str]:
    """Split at any of the separators, except inside quotes."""
    seen = masked(text)
    if not any(each in text or each in seen for each in separators):
        return [tidy(text)]
    # A tab is only in the typed text, and a full-width comma only in the plain.
    found = {
        each.start()
        for separator in separators
        for either in {seen, text}
        for each in re.finditer(re.escape(separator), either)
    }
    cuts = [-1, *sorted(index for index in found if seen[index] != _HIDDEN), len(text)]
    return [tidy(text[start + 1 : end]) for start, end in pairwise(cuts)]


@lru_cache(maxsize=1024)
def nearest(word: str, choices: tuple[str, ...], likeness: float = FAIRLY_ALIKE) -> str | None:
    """Give the choice for which the word is most likely a slip."""
    from difflib import get_close_matches

    by_fold = {fold(choice): choice for choice in choices}
    found = get_close_matches(fold(word)[:_LONGEST_SLIP], by_fold, n=1, cutoff=likeness)
    return by_fold[found[0]] if found else None


def in_words(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Join the items like "Ana, Bo and Cy"."""
    listed: Sequence[str] = list(items)
    if len(listed) > most:
        listed = [*listed[: most - 1], f"{len(listed) - most + 1} more"]
    return f"{', '.join(listed[:-1])} {last} {listed[-1]}" if len(listed) > 1 else "".join(listed)


def counted(number: int, one: str, many: str = "") -> str:
    """Put a number before its noun, like "1 line" or "2 lines"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def is_letters(name: str, most: int) -> bool:
    # Accents and vowel signs belong to their letter.
    letters = [character for character in name if not unicodedata.category(character).startswith("M")]
    return 0 < len(letters) <= most and all(letter.isalpha() for letter in letters)
