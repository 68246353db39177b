"""Coverage-guided fuzzing of whatever reads the organiser's input. It needs `pip install atheris`.

Run: python tests/fuzz/fuzz.py TARGET -max_total_time=120

The targets are reader, prompt, day, trf, list and workbook. An input that fails, or takes ten seconds, is saved in the
current folder. Give its path instead of the option to run it again.
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

import atheris

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS))

with atheris.instrument_imports(include=["drawsheet"]):
    import drawsheet.desk.starting.importing
    import drawsheet.terminal.prompt  # noqa: F401
    import nonsense
    from chess_events import random_event, report_of


def prompt(data):
    """The first two bytes choose the file, and the rest is typed."""
    nonsense.check_typing(nonsense.opening(Random(data[:2])), data[2:].decode(errors="replace").split("\n")[:12])


def typed(lots):
    return lots.randbytes(2) + "\n".join(nonsense.keys_for(lots, 8)).encode()


def day(data):
    """Well-formed lines reach further into an event than damaged ones do."""
    lots = Random(data)
    nonsense.check_typing(nonsense.opening(lots), nonsense.keys_for(lots, 40))
    nonsense.check_showing()


TARGETS = {
    "reader": (nonsense.check_reading, lambda: [each.read_bytes() for each in sorted(TESTS.glob("compat/*/*.txt"))]),
    "prompt": (prompt, lambda: [typed(Random(number)) for number in range(100)]),
    "day": (day, list),
    "trf": (nonsense.check_report, lambda: [report_of(random_event(number)).encode() for number in range(10)]),
    "list": (nonsense.check_list, lambda: [each.encode() for each in nonsense.LISTS]),
    "workbook": (nonsense.check_sheet, lambda: [*nonsense.workbook_parts().values()][:1]),
}


def main(target, *options):
    check, seeds = TARGETS[target]
    again = [str(Path(each).resolve()) for each in options if not each.startswith("-")]
    # libFuzzer ends the process itself, so the folder is left for the system to clear.
    failures, scratch = Path.cwd(), Path(tempfile.mkdtemp(prefix="drawsheet-fuzz-"))
    os.chdir(scratch)
    (scratch / "corpus").mkdir()
    for number, seed in enumerate(seeds()):
        (scratch / "corpus" / str(number)).write_bytes(seed)
    limits = ["-timeout=10", "-max_len=3000", f"-artifact_prefix={failures}/"]
    atheris.Setup([sys.argv[0], *limits, *(again or ["corpus", *options])], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
