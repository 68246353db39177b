"""Recognises files that are no lists of players. Each is refused by its kind, with the way to a list."""

import re

from drawsheet.model.problems import Refusal

_SAVE_AS = 'Open it in its program, and save it as .xlsx or as "CSV UTF-8".'
_COPY = "Copy the names into a text file, one to a line, or into a spreadsheet."
_EXPORT = 'Have the program that made it export the players as .xlsx or as "CSV UTF-8".'
_UNPACK = "Unpack it, and give the list that is inside."
_ZIP, _OFFICE_97 = rb"PK\x03\x04", rb"\xd0\xcf\x11\xe0"

# The first that fits is taken. The parts of a packed or compound file show by their names.
_BY_BYTES = (
    (_ZIP + rb".*opendocument\.spreadsheet", "an OpenDocument spreadsheet (.ods)", _SAVE_AS),
    (_ZIP + rb".*opendocument\.", "an OpenDocument text or presentation", _COPY),
    (_ZIP + rb".*word/document", "a Word document (.docx)", _COPY),
    (_ZIP + rb".*ppt/presentation", "a PowerPoint presentation", _COPY),
    (_ZIP + rb".*xl/workbook\.bin", "a binary Excel workbook (.xlsb)", _SAVE_AS),
    (_ZIP + rb".*Index/Document\.iwa", "a Numbers or Pages document", _EXPORT),
    (_OFFICE_97 + rb".*E\0n\0c\0r\0y\0p\0t\0e\0d\0P", "a document with a password", "Save a copy without one."),
    (_OFFICE_97 + rb".*W\0o\0r\0d\0D\0o\0c", "a Word document (.doc)", _COPY),
    (_OFFICE_97 + rb".*_\0_\0s\0u\0b\0s\0t\0g", "an Outlook message", _COPY),
    (_OFFICE_97, "an Excel 97 workbook (.xls), or another old Office file", _SAVE_AS),
    (rb"%PDF-", "a PDF document", _COPY),
    (rb"\{\\rtf", "an RTF document", _COPY),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|mif|avif)", "a picture", "Type the names in it."),
    (rb"SQLite format 3\0|....Standard (?:Jet|ACE) DB", "a database", _EXPORT),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "a packed archive", _UNPACK),
)
_CHAT_LINE = r"\W{0,2}[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{2,4},? [0-9]{1,2}[:.][0-9]{2}[^\n,;\t]{0,8}(?:\]| -) [^\n]*\n"
_ABOVE_BLANK_LINE = r"(?:[^\n]+\n)*?"
_BY_TEXT = (
    (r'\{\s*"doc_id"|\{"":"WARNING|\[InternetShortcut\]', "only a link to a document", "Download the list itself."),
    (r'\{\s*"[^"]*"\s*:|\[\s*(?:\{|\[\s*["0-9]|"[^"]*"\s*,)', "JSON data", _EXPORT),
    (r'(?:[%;][^\n]*\n\s*)*(?:\[\w+ "[^\n]*"\]\s*){3}', "a record of chess games (PGN)", _EXPORT),
    (r"\(\s*;\s*[A-Z]{2}\[", "a record of a game (SGF)", _EXPORT),
    (r"(?:;[^\n]*\n\s*)*[0-9]+ point match\s", "a record of a backgammon match", _COPY),
    (r"(?i)(?:<[?!][^<>]*>\s*)*<(?:!doctype html|html|head|body|meta|table|div|[uo]l|p|h1)[\s>]", "a web page", _COPY),
    (r"<\?xml|<!--|<([\w:-]+)(?:\s[^<>]*)?>\s*<[\w:-]+[\s>/].*</", "XML data", _EXPORT),
    (r"(?i)BEGIN:VCARD", "an address book (vCard)", _EXPORT),
    (r"(?i)BEGIN:VCALENDAR", "a calendar", _COPY),
    (
        rf"(?={_ABOVE_BLANK_LINE}From: [^\n]*@){_ABOVE_BLANK_LINE}Subject: |Delivered-To: |Received: ",
        "an e-mail",
        _COPY,
    ),
    (rf"{_CHAT_LINE}(?:[^\n]*\n)*?{_CHAT_LINE}", "the export of a whole chat", "Paste just the latest list from it."),
    (r"ID;P|TABLE\s+0,1\s", "a spreadsheet in an old format (SYLK or DIF)", _SAVE_AS),
    (r"(?:---\s*)?(?:\w+:\s*)?- \w+: [^\n]*\n +\w+: ", "YAML data", _EXPORT),
    (r"(?i)(?:(?:--|/\*)[^\n]*\n\s*)*(?:CREATE TABLE|INSERT INTO|DROP TABLE) ", "a database's SQL", _EXPORT),
)
# A file's beginning is enough to tell, and keeps the patterns quick.
_LOOKED_AT = 4000


def check_bytes(data: bytes) -> None:
    for pattern, kind, remedy in _BY_BYTES:
        if re.match(pattern, data, re.DOTALL):
            raise _refusal(kind, remedy)


def check_not_packed(data: bytes) -> None:
    """Refuse a ZIP archive. An .xlsx workbook is one too, so call this only once the file has proved to be none."""
    if re.match(_ZIP, data):
        raise _refusal("a ZIP archive", f'{_UNPACK} A workbook can also be saved as "CSV UTF-8".')


def check_text(text: str) -> None:
    beginning = re.sub(r"\r\n?", "\n", text[:_LOOKED_AT]).lstrip() + "\n"
    for pattern, kind, remedy in _BY_TEXT:
        if re.match(pattern, beginning, re.DOTALL):
            raise _refusal(kind, remedy)


def _refusal(kind: str, remedy: str) -> Refusal:
    return Refusal(f"This is {kind}, from which Drawsheet cannot read players.", remedy)
