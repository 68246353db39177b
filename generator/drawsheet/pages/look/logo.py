"""The club's logo is read from beside the results file.

It reaches a page only as the address of an image, where browsers run no script of an SVG and load nothing for it.
"""

import re
from base64 import b64encode
from pathlib import Path
from typing import NamedTuple

from drawsheet.model.line import Line
from drawsheet.model.problems import Problem, Refusal

_MOST_BYTES = 1024 * 1024
_KINDS = {
    "png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "jpeg": re.compile(rb"\xff\xd8\xff"),
    "svg+xml": re.compile(rb"(?s)(\xef\xbb\xbf)?\s*(?=<).{0,20000}?<svg[\s>]"),
}


class Logo(NamedTuple):
    address: str = ""
    problems: tuple[Problem, ...] = ()


def read_logo(results: Path, name: str, line: Line | None = None) -> Logo:
    """A logo that cannot be shown is left out, with a warning at the line that names it."""
    try:
        return Logo(_address(results.parent, name) if name else "")
    except Refusal as refusal:
        return Logo(problems=(line.warning(refusal.cause, refusal.remedy, name),) if line else ())


def _address(folder: Path, name: str) -> str:
    try:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise Refusal(f"The logo {name} is a link that leads out of this file's folder.", "Copy the picture in.")
        if not path.is_file():
            raise Refusal(f"There is no logo {name} beside this file.", "Check the name, or copy the picture in.")
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except (OSError, RuntimeError, ValueError):
        raise Refusal(f"The logo {name} cannot be read.", "Give a picture that you may open.") from None
    if len(data) > _MOST_BYTES:
        raise Refusal(f"The logo {name} is over 1 MB, which is slow on phones.", "Save it about 400 pixels high.")
    kind = next((kind for kind, start in _KINDS.items() if start.match(data)), None)
    if not kind:
        raise Refusal(f"The logo {name} is not a PNG, JPEG or SVG inside.", "Save it again as one of those.")
    return f"data:image/{kind};base64,{b64encode(data).decode()}"
