"""A table's rows go where `--csv` and `--xlsx` ask for them."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from drawsheet.model.problems import Refusal
from drawsheet.reports import spreadsheet, workbook
from drawsheet.terminal.console import say


class Spreadsheets(NamedTuple):
    as_csv: bool
    xlsx: Path | None

    @property
    def are_wanted(self) -> bool:
        return self.as_csv or self.xlsx is not None

    def write(self, rows: Sequence[Sequence[object]]) -> None:
        if self.xlsx:
            _save(self.xlsx, workbook.as_xlsx(rows))
            self.tell_written(self.xlsx)
        if self.as_csv:
            sys.stdout.buffer.write(spreadsheet.as_csv(rows))

    def tell_written(self, path: Path) -> None:
        say(f"Wrote {path}", stream=sys.stderr if self.as_csv else sys.stdout)


def _save(path: Path, data: bytes) -> None:
    scratch = path.parent / f".{path.name}.drawsheet"
    try:
        if path.exists() and not (path.is_file() and workbook.is_our_workbook(path)):
            cause = f"{path} was not written by Drawsheet, or was changed since, so it was left alone."
            raise Refusal(cause, "Move it, or give --xlsx another name.")
        scratch.write_bytes(data)
        scratch.replace(path)
    except OSError as error:
        with suppress(OSError):
            scratch.unlink()
        remedy = "Close it if a spreadsheet has it open, and check that its folder is there and can be written to."
        raise Refusal(f"{path} cannot be written ({error.strerror or error}).", remedy) from None
