"""Control characters are left out of all that the pages show, since some would turn the text after them around.

They are dropped and not spelt out, because a name that is pasted from a phone may come wrapped in a harmless pair.
"""

import re

_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
_IN_TEXT = re.compile(_CONTROL)
# An escaped backslash is matched too, and kept, so that the letters after it are not read as an escape.
_IN_JSON = re.compile(rf"(\\\\)|\\u00..|\\[bf]|{_CONTROL}")


def without_controls(text: str) -> str:
    return text if text.isprintable() else _IN_TEXT.sub("", text)


def json_without_controls(json: str) -> str:
    """The JSON must be written with `ensure_ascii` off, so that it escapes no letters."""
    is_clean = json.isprintable() and "\\" not in json
    return json if is_clean else _IN_JSON.sub(r"\1", json)
