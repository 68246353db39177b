"""Loads the templates, and gives them the functions that they may call."""

import json
import re
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined, Template
from jinja2.bccache import Bucket
from markupsafe import Markup

from drawsheet.pages.controls import json_without_controls, without_controls
from drawsheet.pages.look.colours import palette
from drawsheet.pages.look.fitting import width
from drawsheet.reports.columns import Struck
from drawsheet.reports.language import _, ngettext, spoken

_PACKAGE = Path(__file__).resolve().parents[1]
# An installed package carries the templates; a checkout keeps them at its top.
_TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1] / "templates"
_TAG = re.compile(r"<\w+")
_drawn: list[dict[Hashable, Markup]] = [{}, {}]
"""These hold what the macros have drawn in this build, and in the one before."""


def template(name: str) -> Template:
    return _environment().get_template(name)


@cache
def asset(name: str) -> Markup:
    """Load a style sheet, script or drawing of our own, without its comments and indentation."""
    lines = map(str.lstrip, re.sub(r"(?s)/\*.*?\*/", "", (_TEMPLATES / name).read_text(encoding="utf-8")).split("\n"))
    text = "".join(f"{line}\n" for line in lines if line and not line.startswith("//"))
    if name.endswith(".css"):
        # Every phone loads the style sheets with the page.
        text = "".join(map(str.strip, re.split("([{};])", text))).replace(";}", "}")
    return Markup(text)


def as_data(value: object) -> Markup:
    """Write the value as JSON that cannot end its script element."""
    text = json.dumps(_named(value), ensure_ascii=False, separators=(",", ":"))
    return Markup(json_without_controls(text).replace("<", "\\u003c"))


def _named(value: object) -> object:
    """Turn named tuples into objects. Empty fields are left out, to keep the page small."""
    if isinstance(value, list):
        # A list holds one kind of thing, and the long ones hold plain rows.
        return [*map(_named, value)] if value and isinstance(value[0], tuple) else value
    if not isinstance(value, tuple) or not hasattr(value, "_fields"):
        return value
    filled = {name: field for name, field in zip(value._fields, value, strict=True) if field or field == 0}
    return {name: _named(field) if isinstance(field, list) else field for name, field in filled.items()}


def digest(text: str) -> bytes:
    return sha256(text.encode(errors="replace")).digest()


def _part(element: str) -> Markup:
    """Marks an element with a digest of itself, by which an open page knows whether to replace it."""
    tag = _TAG.search(element)
    text, end = str(element), tag.end() if tag else 0
    return Markup(f'{text[:end]} data-part="{digest(text).hex()[:10]}"{text[end:]}')


def forget_unused() -> None:
    """Forget the cards that the last build did not use, so that what is remembered never outgrows one wall."""
    _drawn[:] = {}, _drawn[0]


def _remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """Make a macro remember what it drew, since a name stands on many cards and a result changes few of them."""

    def draw(*values: Hashable) -> Markup:
        key, (now, before) = (macro, spoken(), values), _drawn
        if (html := now.get(key)) is None:
            html = now[key] = before.get(key) or macro(*values)
        return html

    return draw


def _drawn_by(items: Iterable[object], macro: Callable[..., Markup], *values: object) -> Markup:
    """Draw each of the items. For a macro that remembers, a loop in the template would cost more than the drawing."""
    return Markup("".join([macro(item, *values) for item in items]))


def _as_shown(value: object) -> object:
    """Everything that a template prints passes through here. Markup is our own, or has passed through already."""
    return value if isinstance(value, Markup) or not isinstance(value, str) else without_controls(value)


class _Compiled(FileSystemBytecodeCache):
    """Keeps compiled templates in the temporary folder, for a quicker start. If that fails, pages are still made."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, ValueError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        finalize=_as_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    with suppress(OSError, RuntimeError):
        # Jinja notices a change in a template, but not in the options above. Raise this number when they change.
        environment.bytecode_cache = _Compiled(pattern="drawsheet-2-%s.cache")
    environment.globals |= {"asset": asset, "as_data": as_data, "palette": palette, "width": width}
    environment.globals |= {"remembered": _remembered, "_": _, "ngettext": ngettext, "spoken": spoken}
    environment.tests["struck"] = lambda cell: isinstance(cell, Struck)
    environment.filters |= {"part": _part, "drawn_by": _drawn_by}
    return environment
