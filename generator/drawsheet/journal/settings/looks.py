"""Reads the values of the settings that give the pages the club's own look."""

import re

from drawsheet.journal.settings.values import one_of, words
from drawsheet.model.problems import Refusal
from drawsheet.model.text import shortened, unquote

LANGUAGES = {
    "en": ("english",),
    "fr": ("french", "français", "francais"),
    "de": ("german", "deutsch"),
    "es": ("spanish", "español", "espanol"),
}

language = one_of({name: code for code, names in LANGUAGES.items() for name in (code, *names)})
theme = one_of({"dark": "dark", "light": "light"})


def accent(text: str) -> str | None:
    if words(text) == "none":
        return None
    found = re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", unquote(text).lower())
    if not found:
        raise Refusal(
            f'"{shortened(text)}" is not a colour.', "Write it like #0a7d4f, with no space after the #.", text
        )
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])


def logo(text: str) -> str:
    """Read the logo's path, which must be in or below the file's folder. Replay does not look for the picture."""
    if words(text) in ("", "none"):
        return ""
    path = unquote(text).replace("\\", "/")
    if path.startswith("/") or ".." in path.split("/") or ":" in path:
        raise Refusal(
            f'"{shortened(text)}" is not in the folder of this file.',
            "Copy the picture beside this file, and write only its name.",
            text,
        )
    if not path.lower().endswith((".png", ".jpg", ".jpeg", ".svg")):
        raise Refusal(f'"{shortened(text)}" is not a PNG, JPEG or SVG.', "Write it like logo.png.", text)
    return path
