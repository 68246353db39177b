"""Coverage-guided fuzzing of the reader or the prompt. It needs `pip install atheris`.

Run: python tests/fuzz/fuzz.py reader -max_total_time=120
     python tests/fuzz/fuzz.py prompt -max_total_time=120

It starts from the files in tests/compat. An input that fails, or takes ten seconds, is saved in the current folder.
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
    import drawsheet.terminal.prompt  # noqa: F401
    from drawsheet.model.text import fold
    from nonsense import ENTRIES, RESULTS, SETTINGS, WORDS, check_reading, check_typing, line_from, opening


def prompt(data):
    """The first two bytes choose the file, and the rest is typed."""
    keys = data[2:].decode(errors="replace").split("\n")
    # That word would open a browser.
    check_typing(opening(Random(data[:2])), [key for key in keys[:12] if "sheet" not in fold(key)])


def typed(lots):
    keys = (line_from(lots.choice([WORDS, RESULTS, ENTRIES, SETTINGS]), lots) for _ in range(8))
    return lots.randbytes(2) + "\n".join(keys).encode()


def main(target, *options):
    seeds = [path.read_bytes() for path in sorted(TESTS.glob("compat/*/*.txt"))]
    if target == "prompt":
        seeds = [typed(Random(number)) for number in range(100)]
    # libFuzzer ends the process itself, so the folder is left for the system to clear.
    failures, scratch = Path.cwd(), Path(tempfile.mkdtemp(prefix="drawsheet-fuzz-"))
    os.chdir(scratch)
    (scratch / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (scratch / "corpus" / str(number)).write_bytes(seed)
    arguments = [sys.argv[0], "corpus", "-timeout=10", "-max_len=1500", f"-artifact_prefix={failures}/", *options]
    atheris.Setup(arguments, {"reader": check_reading, "prompt": prompt}[target])
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
