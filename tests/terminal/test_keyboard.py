import os
import select

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from drawsheet.club.folders import PastPlayers
from drawsheet.terminal.keyboard import Words
from helpers import eventually, load, read, started, write


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("un", ["undo "]),
        ("bo 3-1 ch", ["Chloé Roy "]),
        ("ro", ["Chloé Roy ", "Ana Roy "]),
        ("ana r", ["Ana Roy "]),
        ("", []),
    ],
)
def test_completion(typed, offers):
    words = Words(["undo"], lambda: ["Chloé Roy", "Ana Roy", "Bo"])
    assert [each.text for each in words.get_completions(Document(typed), CompleteEvent())] == offers


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_on_a_terminal_it_asks_for_title_kind_and_lots_and_before_it_stops_the_wall():
    ours, theirs = os.openpty()
    seen = bytearray()

    def has_shown(text):
        while select.select([ours], [], [], 0)[0]:
            seen.extend(os.read(ours, 65536))
        return text.encode() in seen

    steps = [
        ("Title", "Cup # 1"), ("Kind of event", ""), ("How many", ""), ("Seed or draw", "lots"), ("Where do", ""),
        ("Player 1", "Ana"), ("Player 2", "Boo"), ("Player 3", "undo"), ("taken off", "Bo"), ("Player 3", ""),
        ("Enter to begin", ""), ("enter a result", "an won"), ("champion", "4"),
        ("stop updating", "M1 3-1"), ("Answer y or n", "y"),
    ]  # fmt: skip
    with started(
        ["run", "night.txt", "--no-open"], terminal=theirs, TERM="xterm", PROMPT_TOOLKIT_NO_CPR="1"
    ) as process:
        try:
            for question, answer in steps:
                eventually(lambda question=question: has_shown(question))
                seen.clear()
                os.write(ours, f"{answer}\r".encode())
            eventually(lambda: has_shown("never") or process.poll() == 0)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert (load().event["title"], load().players, load()["champion"]) == ("Cup # 1", ["Ana", "Bo"], "Ana")
    assert "Seeding: random" in read()


@pytest.mark.parametrize(
    ("typed", "is_listing", "offers"),
    [
        ("an", False, ["Ana Roy "]),
        ("and", False, ["Andy Li "]),
        ("add an", False, ["Andy Li; Hilltop; 1650"]),
        ("replace Bo: li", False, ["Andy Li; Hilltop; 1650"]),
        ("an", True, ["Andy Li; Hilltop; 1650"]),
        ("un", True, []),
    ],
)
def test_completion_offers_the_people_of_other_events_in_the_folder(typed, is_listing, offers):
    (
        write("Players:\nAna Roy\nAndy Li; Hilltop; 1650", "last week.txt"),
        write("Anagrams\nUnder the stairs", "notes.txt"),
    )
    words = Words(["undo"], lambda: ["Ana Roy", "Bo"], PastPlayers(write("Players: Ana Roy, Bo")))
    words.is_listing = is_listing
    assert [each.text for each in words.get_completions(Document(typed), CompleteEvent())] == offers
