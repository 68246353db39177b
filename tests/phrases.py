"""Every phrase that a page can say, found in the source. Run it to list those that a catalogue lacks."""

import ast
from functools import cache

from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

from drawsheet.reports.language import CATALOGUES
from helpers import ROOT

_TEXTS_OF = {"_": 1, "Phrase": 1, "ngettext": 2}


@cache
def phrases():
    """Each is a text, or a singular and its plural."""
    calls = []
    for path in sorted(ROOT.glob("generator/**/*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        calls += [(getattr(each.func, "id", ""), each.args) for each in ast.walk(tree) if isinstance(each, ast.Call)]
    for path in sorted(ROOT.glob("templates/**/*.html")):
        tree = Environment().parse(path.read_text(encoding="utf-8"))
        calls += [(getattr(each.node, "name", ""), each.args) for each in tree.find_all(nodes.Call)]
    literal = (ast.Constant, nodes.Const)
    found = (
        [each.value for each in args[: _TEXTS_OF.get(name, 0)] if isinstance(each, literal)] for name, args in calls
    )
    return list(dict.fromkeys(texts[0] if len(texts) == 1 else tuple(texts) for texts in found if texts))


def translations(language):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file, language) if message.id}


if __name__ == "__main__":
    for path in sorted(CATALOGUES.glob("*.po")):
        known = translations(path.stem)
        print(*(f"{path.name}: {phrase}\n" for phrase in phrases() if not known.get(phrase)), sep="", end="")
