"""Control characters in the file reach no page, and a name stays the same wherever it is shown."""

import json
import re

from drawsheet.engine.replay import replay
from drawsheet.pages.paper.sheet import render_sheet
from drawsheet.pages.render import render
from walls import NOW

TEXT = """Title: Cup\x1b\u202e
Date: 2026-03-13
Venue: Hall\x07
Format: league
Players: \u2068Ana\u2069, B\x1b\x08o\x9b, C\\u001by
Results:
plan M1, 2026-03-14 20:00
plan M2, 2026-03-15 20:00
"""


def test_no_file_has_them_and_find_me_has_the_names_of_the_page():
    event = replay(TEXT, "night")
    assert event.errors == []
    files = render(event, NOW).files | {"sheet": render_sheet(event, event.competitions, NOW, "Hush\x1b")}
    assert any(name.endswith(".ics") for name in files)
    for name, text in files.items():
        assert not re.search(r"[\x07\x08\x1b\x9b\u202e\u2068\u2069]|\\u20[26]", text), name
    people = json.loads(re.search('id="stories".*?>(.*?)</script>', files["index.html"])[1])["people"]
    shown = set(re.findall('<bdi class="name">(.*?)</bdi>', files["index.html"]))
    assert {each["name"] for each in people} == shown == {"Ana", "Bo", "C\\u001by"}
