"""Turns bytes into text and back, in whatever way the organiser's editor saved the file."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from drawsheet.model import limits
from drawsheet.model.problems import Refusal
from drawsheet.model.text import shortened, tidy

# More encodings than these make chardet misread short Windows-1252 lists.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252".split()
_TO_FIRST_ACCENTED_LINE = re.compile(rb"[\x01-\x7f]*+[\x80-\xff][^\r\n\0]*+[\r\n](?!\0)")
_DOCUMENTS = (
    (b"PK\x03\x04", "a Word document or a spreadsheet"),
    (b"\xd0\xcf\x11\xe0", "a Word document or a spreadsheet"),
    (b"{\\rtf", "an RTF document"),
    (b"%PDF-", "a PDF document"),
)
_SAVE_AS_TEXT = "Open it in the program that made it and save it as plain text (.txt, UTF-8)."
LINE_END = re.compile(r"\r\n|\r|\n")


class Source(NamedTuple):
    """This is a file's text, with what it takes to add to it in the same style."""

    text: str
    encoding: str = "utf-8"

    def addition(self, lines: list[str]) -> str:
        """Give the text that appends these lines, mending a missing last line end."""
        first = LINE_END.search(self.text)
        end = first[0] if first else "\n"
        mend = end if self.text and self.text[-1] not in "\r\n" else ""
        return mend + "".join(line + end for line in lines)

    def encode(self, addition: str) -> bytes:
        try:
            return addition.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise Refusal(
                f'This file is saved as Windows-1252, which cannot hold "{addition[error.start : error.end]}".',
                "Save the file as UTF-8 in your editor, then type this again.",
            ) from None


@lru_cache(maxsize=2)
def decode(data: bytes) -> Source:
    """Turn a file into text. Bytes that fit no encoding come through as marks that make their own line an error."""
    check_size(len(data))
    for signature, kind in _DOCUMENTS:
        if data.startswith(signature):
            raise Refusal(f"This is {kind}, not plain text.", _SAVE_AS_TEXT)
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding, "surrogateescape" if encoding in ("utf-8", "cp1252") else "strict")
    except UnicodeDecodeError:
        raise Refusal("This file is cut short or damaged.", _SAVE_AS_TEXT) from None
    if "\0" in LINE_END.split(text, maxsplit=1)[0]:
        raise Refusal("This is not a text file.", _SAVE_AS_TEXT)
    return Source(text.removeprefix("\ufeff"), encoding)


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal("The file is larger than the limit of 5 MB.", "Keep each event in a file of its own.")


def windows_note(file: str, source: Source, names: Iterable[str] = ()) -> str | None:
    """Show a name as Windows-1252 gives it. Other old encodings look the same, so only the organiser can tell."""
    if source.encoding != "cp1252":
        return None
    sample = next((each for each in chain(names, LINE_END.split(source.text)) if not each.isascii()), "")
    return (
        f'Note: {file} is read as Windows-1252, which gives "{shortened(tidy(sample))}". '
        'If that is misspelt, choose "Save as" in the program that made the file, with the encoding UTF-8.'
    )


def _encoding_of(data: bytes) -> str:
    """Name the encoding in a form that fixes the byte order and writes no BOM, so that it serves for appending too."""
    import chardet

    # Shown the whole file, chardet would take one stray byte further down as a reason to garble every name above it.
    shown = _TO_FIRST_ACCENTED_LINE.match(data)
    most = shown.end() if shown else limits.FILE_BYTES
    found = chardet.detect(data, max_bytes=most, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    if found in ("utf-16", "utf-32"):
        return f"{found}-le" if data.startswith(b"\xff") else f"{found}-be"
    # Text with control characters gets no answer, or Windows-1252 though it has no accent to show that.
    if found is None or found in ("ascii", "utf-8-sig") or (found == "cp1252" and data.isascii()):
        return "utf-8"
    return found
