"""Reads an entry list as people have it: a spreadsheet's CSV, a sign-up form's export, a chat, or just names."""

import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from drawsheet.club.lists import other_files, sifting, trf, unheaded
from drawsheet.club.lists.cells import NUMBER, UNUSED, Ratings, are_answers, is_no, player_of, seed_of, without_private
from drawsheet.club.lists.header import (
    HeadingRow,
    UnknownHeadings,
    borne_out,
    could_be_headings,
    find_header,
    header_naming,
    is_detail,
)
from drawsheet.club.lists.headings import NAMES, coming_columns, race_column, team_column
from drawsheet.club.lists.notes import ABOUT_TRAILING_RATINGS, about_cells, about_columns, about_halves, about_titles
from drawsheet.club.lists.rows import SEPARATORS, ListRow, lines_of, rows_of, separator_of, with_tabs_for_gaps
from drawsheet.club.lists.trailing_ratings import ratings_in
from drawsheet.journal.disk.decoding import LINE_END, Source
from drawsheet.journal.names.doubts import RESERVES, doubt_about
from drawsheet.journal.names.figures import is_blank
from drawsheet.journal.names.list_marks import without_marks
from drawsheet.model import limits, private
from drawsheet.model.line import Line
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import fold, in_words, is_quoted, masked, plain, quote, shortened, split_fields, unquote
from drawsheet.model.values import Seeding

_EXCEL_HINT = re.compile(r'"?sep=(.)"?\W*', re.I)
_TITLE = re.compile(r"(?i).*:|.*\b(?:players|teams|names|entrants|entries|participants|list|sign-? ?ups?)\b.*")
_ROW_NUMBER = re.compile(r"[0-9]{1,3}[.)]?|")
# A form's rows begin with the time of each answer or an address, and the names are further along.
_NO_NAME = re.compile(r"(?i)[0-9][-+0-9.,:/ ]*(?:[ap]m)?(?: ?[a-z]{3}[-+][0-9]+)?")
_OF_MATCHES = frozenset(("score", "result", "winner", "round"))
# A chat's list has a few lines of talk around it, but a letter or a page of results has little else.
_MOST_TALK = 4
_Cells = tuple[Line, dict[str, str]]


class EntryList(NamedTuple):
    players: list[tuple[Line, Player]]
    problems: list[Problem]
    notes: list[str]
    """These tell the organiser how the list was understood."""
    left_out: Sequence[str] = ()
    """Each of these says why a line was not taken for a player. They are no errors."""
    seeding: Seeding = Seeding.RATING
    """This should seed the draw, if the players have ratings."""
    guessed: Sequence[unheaded.Column] = ()
    """The organiser can be asked about these columns, whose meaning was guessed for want of headings."""
    teams: Sequence[tuple[Line, Player]] = ()
    """Where a Team column stands beside the names, each row gives this team."""
    races: Mapping[int, str] = {}
    """Where there is an Event column, this is its cell in the line of each number."""
    said_no: Mapping[str, Container[int]] = {}
    """Under each heading like "Are you coming?", the lines of these numbers answer no."""


def row_of_headings(source: Source) -> str | None:
    """Find the line that heads several columns, with the names in one of them."""
    header = find_header(LINE_END.split(source.text, limits.LIST_ROWS)[: limits.LIST_ROWS], SEPARATORS)
    return header.row.line.source if header and header.has_names and header.row.filled > 1 else None


def read_entry_list(
    source: Source, name_column: str | None = None, uses: unheaded.Uses | None = None, separators: str = SEPARATORS
) -> EntryList:
    """Read the players from a list. `uses` says what the columns hold if the list has no headings."""
    other_files.check_text(source.text)
    lines = lines_of(source.text)
    if trf.is_trf(source.text):
        notes = ["Only the players are taken from this tournament report, not its games."]
        return _entered(list(trf.trf_cells(lines)), EntryList([], [], notes), "FIDE", "", source.encoding)
    lines = with_tabs_for_gaps(lines)
    if hint := _EXCEL_HINT.fullmatch(lines[0]):
        lines[0], separators = "", hint[1]
    header = header_naming(name_column, lines, separators) if name_column else find_header(lines, separators)
    if not header:
        return _without_header(lines, separator_of(lines, separators), uses, source.encoding)
    rows = list(rows_of(lines, header.separator))
    above = [row for row in rows if row.line.number < header.row.line.number]
    rows = [row for row in rows[len(above) :] if [*map(fold, row.cells)] != [*map(fold, header.row.cells)]]
    header = header if name_column else borne_out(header, rows)
    if not header.has_names:
        raise UnknownHeadings(header.row)
    if "one of pair" in header.columns and not _OF_MATCHES.isdisjoint(map(fold, header.row.cells)):
        raise Refusal("This is a list of matches, not of players.", "Copy the names into a list of their own.")
    rows, left_out = _sifted(rows, header, header.separator)
    named, problems = _named_cells(rows, header)
    notes = [*about_titles(above), *about_columns(header), *about_halves(rows, header)]
    listed = EntryList([], problems, notes, left_out)
    heading = header.row.cells[header.columns["rating"]] if "rating" in header.columns else ""
    if any(not is_blank(cells.get("seed", "")) for _, cells in named):
        listed = listed._replace(seeding=Seeding.LISTED)
    if not name_column and "team" not in header.columns and (at := team_column(header.row.cells)) is not None:
        with suppress(Refusal):
            listed = listed._replace(teams=read_entry_list(source, str(at + 1), separators=separators).players)
    if (at := race_column(header.row.cells)) is not None:
        listed = listed._replace(races={row.line.number: row.cell(at) for row in rows})
    return _entered(named, listed._replace(said_no=_said_no(rows, header)), heading, header.separator, source.encoding)


def _said_no(rows: Sequence[ListRow], header: HeadingRow) -> dict[str, Container[int]]:
    headings = header.row.cells
    unused = (at for at in coming_columns(headings) if at not in header.columns.values())
    return {headings[at]: {row.line.number for row in rows if is_no(row.cell(at))} for at in unused}


def _without_header(lines: Sequence[str], separator: str, uses: unheaded.Uses | None, encoding: str) -> EntryList:
    rows = list(rows_of([*map(_without_remark, lines)], separator))
    above = rows[:1] if _has_title(rows, lines) else []
    rows = _without_row_numbers(_spread(rows[len(above) :]))
    table = [row for row in rows if row.filled > 1]
    nameless = [row for row in table if _NO_NAME.fullmatch(private.without_details(row.cells[0], "0"))]
    if 2 * len(nameless) > len(rows):
        raise UnknownHeadings(table[0])
    rows, left_out = _sifted(rows, None, separator)
    columns = unheaded.columns_in(rows)
    if uses is None:
        uses = {each.at: UNUSED for each in columns if are_answers(row.cell(each.at) for row in rows)}
    named, problems = _named_cells(rows, None, uses)
    _check_for_headings(rows, separator, len(problems))
    notes = [*about_titles(above), *about_cells(rows, is_headed=any(row.filled > 1 for row in above))]
    if remarks := [str(number) for number, line in enumerate(lines, 1) if line != _without_remark(line)]:
        notes.append(f'Not used: what follows " # " in line {in_words(remarks)}.')
    if unused := dict.fromkeys(quote(shortened(cells[UNUSED], 30)) for _, cells in named if UNUSED in cells):
        notes.append(f"Not used: {in_words(unused, most=5)}.")
    # "Ana; Riverside; 1850" is typed as the manual says, and leaves nothing to ask.
    is_typed = separator == ";" and all("; " in row.line.source for row in rows if row.filled > 1)
    listed = EntryList([], problems, notes, left_out, guessed=() if is_typed else columns)
    return _entered(named, listed, "", separator, encoding)


def _without_remark(line: str) -> str:
    """Leave out a remark after " # ", as the results file does."""
    at = masked(line[: limits.LINE_CHARACTERS]).find(" # ")
    return line[:at] if at > 0 else line


def _sifted(rows: Sequence[ListRow], header: HeadingRow | None, separator: str) -> tuple[list[ListRow], list[str]]:
    """Give the players' rows without their list marks, and the reasons why the other rows are left out."""
    indexes = [header.columns[each] for each in NAMES if each in header.columns] if header else [0]
    first = min(indexes)
    # A program that quotes its headings quotes everything, and means nothing by it.
    quotes_count = not (header and '"' in header.row.line.source)
    written = [_as_written(row, first, separator) if quotes_count else row.cell(first) for row in rows]
    # In a table, marks must count up to go: every team in a column of names may be a "1. FC".
    unmarked = without_marks([*written, ""])[:-1] if header and header.separator else without_marks(written)
    sifter, kept, left_out = sifting.Sifter(unmarked), [], []
    for row, before, cell in zip(rows, written, unmarked, strict=True):
        is_protected = is_quoted(cell) and (cell != row.cell(first) or sifting.Sifter().objection(unquote(cell)))
        if cell != before or is_protected:
            row = row.with_cell(first, unquote(cell))
        name = " ".join(filter(None, map(row.cell, indexes)))
        if not name and row.filled == 1 and RESERVES.fullmatch(heading := "".join(row.cells)):
            name = heading
        is_entry = cell != before or row.filled > len(indexes)
        if name and not (row.fault or row.broken or is_protected) and (objection := sifter.objection(name, is_entry)):
            left_out.append(f"Line {row.line.number}: {objection}")
        else:
            kept.append(row)
    if not header and unmarked == written and sifter.doubted > max(len(kept), _MOST_TALK):
        raise Refusal(
            f"This is no list of players: most of its lines are something else. {left_out[0]}",
            "Copy the names into a text file, one to a line.",
        )
    return kept, left_out


def _as_written(row: ListRow, index: int, separator: str) -> str:
    """Give a cell with the quotes that were typed around it, unless a spreadsheet would have added them anyway."""
    cell = row.cell(index)
    needs_quotes = '"' in cell or (separator and separator in cell)
    return quote(cell) if cell and not needs_quotes and f'"{plain(cell)}"' in plain(row.line.text) else cell


def _check_for_headings(rows: Sequence[ListRow], separator: str, misfits: int) -> None:
    """Refuse a list whose first row seems to hold unknown headings: the rows misfit, or have numbers under words."""
    if len(rows) < 2 or rows[0].filled < 2 or not could_be_headings(rows[0]):
        return
    first, rest = rows[0], rows[1:]
    is_typed = f"{separator} " in first.line.source
    heads_figures = any(
        not is_blank(cell) and all(NUMBER.fullmatch(row.cell(at)) or is_detail(row.cell(at)) for row in rest)
        for at, cell in enumerate(first.cells)
    )
    heads_answers = any(
        cell and not are_answers([cell]) and are_answers(row.cell(at) for row in rest)
        for at, cell in enumerate(first.cells)
    )
    if ((heads_figures or heads_answers) and not is_typed) or 2 * misfits > len(rows):
        raise UnknownHeadings(first)


def _named_cells(
    rows: Sequence[ListRow], header: HeadingRow | None, uses: unheaded.Uses | None = None
) -> tuple[list[_Cells], list[Problem]]:
    named, problems = [], []
    for row in rows:
        try:
            if row.fault:
                raise row.fault
            if row.broken and not (header and row.broken.keys().isdisjoint(header.columns.values())):
                cause = f'"{shortened(row.broken[min(row.broken)])}" runs over several lines, between quotation marks.'
                raise Refusal(cause, "Keep the cell to one line, or remove a stray quotation mark.")
            named.append((row.line, _by_heading(row, header) if header else unheaded.cells_of(row, uses or {})))
        except Refusal as refusal:
            problems.append(row.line.error(refusal))
    return named, problems


def _entered(named: Sequence[_Cells], listed: EntryList, heading: str, separator: str, encoding: str) -> EntryList:
    """Fill the list with the players, those with a seed first."""
    named = _with_trailing_ratings(named, listed.notes)
    column = (private.without_details(cells.get("rating", "")) for _, cells in named)
    ratings, seeded, with_details = Ratings(column, heading, separator), [], []
    for line, cells in named:
        try:
            public = without_private(cells)
            player, seed = player_of(public, ratings, encoding), seed_of(public.get("seed", ""))
        except Refusal as refusal:
            listed.problems.append(line.error(refusal))
            continue
        seeded.append((seed, line, player))
        if sifting.leave_out_private(player) or public != cells or unheaded.PRIVATE in cells:
            with_details.append(line)
    listed.notes.extend(sifting.about_private(with_details))
    listed.players.extend((line, player) for _, line, player in sorted(seeded, key=lambda each: each[0]))
    listed.problems.sort()
    return listed


def _with_trailing_ratings(named: Sequence[_Cells], notes: list[str]) -> Sequence[_Cells]:
    if any(cells.get("rating") for _, cells in named):
        return named
    column = next((each for _, cells in named[:1] for each in ("full name", "name", "person") if each in cells), "")
    names = [private.without_details(cells.get(column, "")) for _, cells in named]
    rated, parted = ratings_in(names), []
    for (line, cells), name in zip(named, names, strict=True):
        if name in rated and quote(name) not in line.text:
            detail = {unheaded.PRIVATE: ""} if name != cells[column] else {}
            cells = cells | {column: rated[name][0], "rating": rated[name][1]} | detail
        parted.append((line, cells))
    if parted != named:
        notes.append(ABOUT_TRAILING_RATINGS)
    return parted


def _has_title(rows: Sequence[ListRow], lines: Sequence[str]) -> bool:
    if len(rows) < 2 or RESERVES.fullmatch("".join(rows[0].cells)):
        return False
    if rows[0].filled > 1:
        # Unknown headings show as text in the column where every other row has its rating.
        ratings = [row.cell(2) for row in rows]
        is_text = not (is_blank(ratings[0]) or re.search(r"\d", ratings[0]))
        return is_text and all(map(NUMBER.fullmatch, ratings[1:]))
    text, is_set_off = "".join(rows[0].cells), not lines[rows[0].line.number].strip(" \t;,")
    has_year = re.search(r"\b20[0-9]{2}\b", text)
    return bool(_TITLE.fullmatch(text) or (is_set_off and (has_year or all(row.filled > 1 for row in rows[1:]))))


def _spread(rows: Sequence[ListRow]) -> list[ListRow]:
    """Give each name a row of its own, if the whole list is a single line of names."""
    if len(rows) != 1 or rows[0].broken or any(map(NUMBER.fullmatch, rows[0].cells)):
        return list(rows)
    names = rows[0].cells if len(rows[0].cells) > 1 else [*map(unquote, split_fields(rows[0].line.text, ","))]
    # The two recipients of an e-mail are not a name and a club.
    are_names = len(names) > 2 or all(private.kinds_in(each) and private.without_details(each) for each in names)
    return [rows[0]._replace(cells=[name]) for name in names if name] if are_names else list(rows)


def _without_row_numbers(rows: list[ListRow]) -> list[ListRow]:
    """Drop row numbers and empty columns on the left, even if a heading or a remark stands in such a column."""
    while True:
        table = [row for row in rows if row.filled > 1 or not doubt_about(row.cells[0])]
        if not table or not all(len(row.cells) > 1 and _ROW_NUMBER.fullmatch(row.cells[0]) for row in table):
            return rows
        shifted = {row.line.number for row in table}
        rows = [row._replace(cells=row.cells[1:]) if row.line.number in shifted else row for row in rows]


def _by_heading(row: ListRow, header: HeadingRow) -> dict[str, str]:
    width = len(header.row.cells)
    if any(row.cells[width:]):
        quoting = f'Put "double quotes" around a cell that holds a "{header.separator}".'
        remedy = quoting if header.separator else "Give each column a heading."
        raise Refusal(f"The row has {len(row.cells)} cells, and the header has {width}.", remedy, row.cells[width])
    cells = {column: row.cell(index) for column, index in header.columns.items()}
    is_undivided = len(row.cells) == 1 and re.search(r";|,[^ ]|, [0-9]", masked(row.line.text))
    if is_undivided and (width > 1 or ";" in row.cells[0]):
        raise Refusal("The row is not divided like the header.", "Use the same mark between the cells of every row.")
    if len(row.cells) < width and NUMBER.fullmatch(cells.get("club", "")):
        cause = "The row is short of a cell, and a number stands for the club."
        raise Refusal(cause, "Add the empty cell.", cells["club"])
    return cells
