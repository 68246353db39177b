"""This process reads and analyses records for `caps.Worker`. Requests and answers are pickles, on pipes."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress

from drawsheet.backgammon import library
from drawsheet.backgammon.record import Record
from drawsheet.backgammon.summary import summarised


def _answer(data: bytes, kind: str, level: str, progress: Callable[[int, int], None]) -> Record | str:
    """Give the record, or the end of a sentence that says what is wrong with the file."""
    try:
        document = library.read(data, kind)
        illegal_plays = library.illegal_plays(document)
        if level and not library.has_analysis(document):
            document = library.analysed(document, level, progress)
        return summarised(document, illegal_plays)
    except library.Unusable as fault:
        return str(fault)
    except (ImportError, OSError) as error:
        return f"could not be analysed, because the engine does not start ({error})" if level else "is damaged"
    # The library has no error of its own for a bad file, and fails with whatever the first bad byte leads to.
    except Exception:
        return "is damaged"


def main() -> None:
    # The engine prints, and must not print into the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def send(message: object) -> None:
        pickle.dump(message, answers)
        answers.flush()

    with suppress(EOFError, OSError, KeyboardInterrupt):
        send(os.getpid())
        while True:
            data, kind, level = pickle.load(sys.stdin.buffer)
            send(_answer(data, kind, level, lambda done, total: send(done / max(total, 1))))


if __name__ == "__main__":
    main()
