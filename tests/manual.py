"""The manual's pages, cut into the examples that are tested and pictured."""

import re
from typing import NamedTuple

from helpers import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(kind, text):
    return re.findall(rf"^```{kind}\n(.*?)^```", text, re.S | re.M)


def anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class Sport(NamedTuple):
    """One section of docs/sports.md."""

    anchor: str
    presets: list[str]
    """The first is the one that the file shows."""
    file: str
    typed: list[str]
    picture: str
    typed_above_picture: list[str]

    @property
    def now(self):
        day = re.search(r"^Date: (.*)", self.file, re.M)
        return f"{day[1]} 09:30" if day else "2026-03-13 20:15"


def _typed(text):
    return re.findall(r"^- `(.*?)`", text, re.M)


def _sport(section):
    picture = re.search(r"!\[.*\]\((.*)\)", section)
    (file,) = blocks("drawsheet", section)
    presets = re.findall(r"`(.*?)`", section.partition("```")[0])
    heading = section.partition("\n")[0]
    return Sport(anchor(heading), presets, file, _typed(section), picture[1], _typed(section[: picture.start()]))


SPORTS = [_sport(section) for section in PAGES[ROOT / "docs/sports.md"].split("\n## ")[1:]]


def column(heading, text):
    """Every piece of code in the table columns with this heading."""
    found = []
    for table in re.findall(r"(?:^\|.*\n)+", text, re.M):
        headings, _, *rows = ([cell.strip() for cell in row.split("|")] for row in table.splitlines())
        if heading in headings:
            found += [code for row in rows for code in re.findall(r"`(.*?)`", row[headings.index(heading)])]
    return found
