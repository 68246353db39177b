"""Coverage-guided fuzzing of whatever reads the organiser's input. It needs `pip install atheris`.

Run: python tests/fuzz/fuzz.py TARGET -max_total_time=120

The targets are reader, prompt, day, trf, list, workbook and record. An input that fails, or takes a minute, is saved
in the current folder. Give its path instead of the option to run it again.
"""

import os
import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from random import Random
from unittest import mock

import atheris

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS))

with atheris.instrument_imports(include=["drawsheet"]):
    import drawsheet

    # A module that the commands import only when they need it would otherwise give the fuzzer no coverage.
    for module in pkgutil.walk_packages(drawsheet.__path__, "drawsheet."):
        if not module.name.endswith("__main__"):
            import_module(module.name)

    import gammon_records
    import nonsense
    from chess_events import random_event, report_of
    from drawsheet.backgammon.caps import Worker
    from helpers import run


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


WORKER = Worker()


def record(data):
    """Whatever a backgammon record holds, it can be attached, checked and reviewed, or else is refused."""
    Path("r.mat.analysis").unlink(missing_ok=True)
    gammon_records.put("r.mat", data)
    # One worker serves every input, since starting it takes far longer than a reading.
    with mock.patch.multiple(Worker, __enter__=lambda _: WORKER, __exit__=lambda *_: None):
        nonsense.check_typing(gammon_records.DAY, ["attach M1: r.mat", "y", "attach M2: r.mat", "1"])
        for command in (["check"], ["analyse"], ["review", "Ana", "--json"]):
            ran = run(*command, "night.txt")
            assert (ran.status in (0, 1), nonsense.CONTROLS.search(ran.out + ran.err)) == (True, None)


def files():
    """The released files hold every word, and the made-up ones hold them out of place."""
    made_up = (nonsense.opening(lots) + "\n".join(nonsense.keys_for(lots, 20)) for lots in map(Random, range(60)))
    return [*(each.read_bytes() for each in sorted(TESTS.glob("compat/*/*.txt"))), *map(str.encode, made_up)]


def dictionary():
    """List whole lines for the fuzzer to splice in, as it would seldom spell a keyword by chance."""
    lots, kinds = Random(0), (nonsense.SETTINGS, nonsense.RESULTS, nonsense.ENTRIES, nonsense.WORDS)
    lines = {f"\n{nonsense.line_from(kind, lots)}\n".encode() for kind in kinds for _ in range(400)}
    return "".join('"' + "".join(f"\\x{byte:02x}" for byte in line) + '"\n' for line in sorted(lines))


TARGETS = {
    "reader": (nonsense.check_reading, files),
    "prompt": (prompt, lambda: [typed(Random(number)) for number in range(100)]),
    "day": (day, list),
    "trf": (nonsense.check_report, lambda: [report_of(random_event(number)).encode() for number in range(10)]),
    "list": (nonsense.check_list, lambda: [each.encode() for each in nonsense.LISTS]),
    "workbook": (nonsense.check_sheet, lambda: [*nonsense.workbook_parts().values()][:1]),
    "record": (record, lambda: [gammon_records.MAT.encode(), gammon_records.ANALYSED]),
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
    limits = ["-timeout=60", f"-artifact_prefix={failures}/"]
    if target in ("reader", "prompt"):
        (scratch / "lines").write_text(dictionary(), encoding="ascii")
        limits.append("-dict=lines")
    atheris.Setup([sys.argv[0], *limits, *(again or ["corpus", *options])], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
