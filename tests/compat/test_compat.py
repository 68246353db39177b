"""Files that a release read, each beside its outcome. Add to them; never edit one.

To write the outcome of a new file: python tests/compat/test_compat.py FILE. Then check it against the rules. Since an
`.outcome` never changes, what the export has gained is in a `.more` file, where there is any.
"""

import sys
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import get_args

import pytest

from drawsheet.engine.replay import replay_bytes
from drawsheet.formats import FORMATS
from drawsheet.journal.disk.decoding import decode
from drawsheet.journal.grammar.reading import EXAMPLES
from drawsheet.journal.lines import split_lines
from drawsheet.journal.names.players import KEYS
from drawsheet.journal.settings.keys import TITLES
from drawsheet.model import entries
from drawsheet.model.values import Points, Seeding
from drawsheet.ranking.tiebreaks import TIEBREAKS
from drawsheet.reports.export import to_dict

FILES = sorted(Path(__file__).parent.glob("v*/*.txt"))
FIGURES = ("played", "won", "drawn", "lost", "for", "against", "points", "lives")


def event_of(path):
    return replay_bytes(path.read_bytes(), path.stem)


def outcome(path):
    """All that is promised of the export. Proposals, warnings and wording may improve."""
    state = to_dict(event_of(path), datetime(2027, 1, 1))
    errors = [each["line"] for each in state["problems"] if each["severity"] == "error"]
    lines = [f"Version {state['version']}: {state['title']}, date {state['date']}, errors on lines {errors}"]
    for competition in state["competitions"]:
        lines += ["", f"[{competition['name']}] {competition['state']}, champion {competition['champion']}"]
        seeds = (words(each["seed"], each["name"], each["club"], each["rating"]) for each in competition["players"])
        lines += ["Seeds: " + "; ".join(seeds), *map(match_line, competition["matches"])]
        for table in competition["tables"]:
            lines += [f"Table {table['name']} of phase {table['phase']}", *map(row_line, table["rows"])]
        lines += ["Places", *map(place_line, competition["standings"])]
    return "\n".join(lines) + "\n"


def more(path):
    """Plans, partners, averages, statistics and the players' own fields."""
    event, lines = event_of(path), []
    for competition, state in zip(
        event.competitions, to_dict(event, datetime(2027, 1, 1))["competitions"], strict=True
    ):
        own = [f"{each.name}: {dict(each.details)}" for each in competition.seeds if each.details]
        own += [f"{each['id']} referee {each['referee']}" for each in state["matches"] if each["referee"]]
        own += [f"{each['id']} planned {each['planned']}" for each in state["matches"] if each["planned"]]
        own += [f"{each['id']} sides {each['sides']}" for each in state["matches"] if any(s[1:] for s in each["sides"])]
        own += [f"{each['id']} file {each['file']}" for each in state["matches"] if each["file"]]
        own += [f"{each['name']}: squad {each['squad']}" for each in state["players"] if each.get("squad")]
        own += [f"{each['id']} rubber {rubber}" for each in state["matches"] for rubber in each.get("rubbers", ())]
        rows = [row for table in state["tables"] for row in table["rows"]]
        own += [f"{row['name']}: rounds {row['rounds']}" for row in rows if "rounds" in row]
        own += [f"{row['name']}: average {row['average']}" for row in rows if "average" in row]
        own += [f"{each['name']}: {[(row['name'], row['value']) for row in each['rows']]}" for each in state["stats"]]
        lines += [f"[{competition.name}] {line}\n" for line in own]
    return "".join(lines)


def words(*parts):
    return " ".join(str(part) for part in parts if part not in (None, ""))


def match_line(match):
    return words(
        f"{match['id']} {match['phase']}.{match['round']} {match['section']}:",
        " v ".join(name or "-" for name in match["players"]) + ",",
        match["state"],
        match["winner"] and f"for {match['winner']}",
        match["scores"],
        "upset" * match["upset"],
        match["table"] and f"on {match['table']}",
        f"({', '.join(match['from'])})" if any(match["from"]) else "",
    )


def row_line(row):
    figures = {name: row[name] for name in FIGURES if name in row} | row["tiebreaks"]
    return f"  {row['rank']} {row['name']}: " + ", ".join(f"{name} {figure}" for name, figure in figures.items())


def place_line(row):
    record = f"+{row['won']} ={row['drawn']} -{row['lost']}"
    return "  " + words(row["rank"], row["name"], row["status"], record, row["prize"] and f"prize {row['prize']}")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_an_old_file_gives_the_same_outcome(path):
    assert outcome(path) == path.with_suffix(".outcome").read_text(encoding="utf-8")
    kept = path.with_suffix(".more")
    assert more(path) == (kept.read_text(encoding="utf-8") if kept.exists() else "")


def test_every_field_of_a_player_and_part_of_the_points_is_in_some_file():
    competitions = [each for event in map(event_of, FILES) for each in event.competitions]
    fields = {key for each in competitions for player in each.roster for key in player.details}
    assert set(KEYS) - {"no", "alias"} - fields == set()
    schemes = [each.value for one in competitions for each, _ in one.phase_lines.lines if each.title == "Points"]
    unset = Points(0, 0, 0, 0)
    assert {
        part for part in Points._fields if {getattr(each, part) for each in schemes} <= {getattr(unset, part)}
    } == set()


def test_every_setting_value_and_entry_word_is_in_some_file():
    # This file also runs as a script, where the tests' helpers cannot be imported.
    from days import settings_by_title

    lines = [line for path in FILES for line in split_lines(decode(path.read_bytes()).text)]
    settings = [each for own in settings_by_title().values() for each in own.values()]
    assert {*TITLES, "Table"} - {each.title for each in settings} == set()
    assert set(TIEBREAKS) - {name for each in settings if each.title == "Tiebreaks" for name in each.value} == set()
    assert set(Seeding) - {each.value for each in settings if each.title == "Seeding"} == set()
    assert set(EXAMPLES) - {line.text.partition(" ")[0] for line in lines} == set()


def test_every_format_is_played_with_all_its_settings_and_entries():
    settings, applied = defaultdict(set), defaultdict(set)
    for event in map(event_of, FILES):
        for competition in event.competitions:
            for number, name in enumerate(competition.settings.format, 1):
                settings[name] |= {
                    each for each in FORMATS[name].settings if competition.phase_lines.setting([each], number, name)
                }
        for happening in event.history:
            applied[happening.competition.settings.format[0]].add(type(happening.entry))
    own = {
        "knockout": {entries.Draw, entries.Keep},
        "double elimination": {entries.Draw, entries.Keep},
        "pools": {entries.Pool, entries.Adjust, entries.Repechage},
        "round robin": {entries.Pool, entries.Adjust},
        "swiss": {entries.Pair, entries.Bye, entries.Round, entries.Adjust},
        "lives": {entries.Pair, entries.Bye, entries.Round, entries.Adjust},
        "heats": {entries.Heat, entries.Keep},
        "placement": {entries.Draw, entries.Keep},
        "americano": {entries.Pair, entries.Bye, entries.Round, entries.Adjust},
        "mexicano": {entries.Pair, entries.Bye, entries.Round, entries.Adjust},
        "king of the court": {entries.Pair, entries.Bye, entries.Round, entries.Adjust},
        "melee": {entries.Pair, entries.Bye, entries.Round, entries.Adjust},
        "scores": {entries.Figures, entries.KeepRound, entries.Adjust},
        "ladder": {entries.Pair},
        "boxes": {entries.Pool, entries.Adjust},
    }
    # Nobody is level where each has a rung, or where every place is played for.
    meaningless = {"ladder": {entries.Ruling}, "placement": {entries.Ruling}}
    meaningless["scores"] = {*get_args(entries.NamesAMatch), entries.Swap, entries.Delay} - {entries.Note}
    # No link to a record, referee or rubber reaches a format, so one file pins each for all.
    common = set(get_args(entries.Entry)).difference(*own.values()) - {
        entries.Attach,
        entries.Detach,
        entries.Referee,
        entries.RubberEntry,
    }
    for name, kind in FORMATS.items():
        expected = (common | own[name]) - meaningless.get(name, set())
        assert ({*kind.settings} - settings[name], expected - applied[name]) == (set(), set()), name


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]):
        for suffix, text in {".outcome": outcome(file), ".more": more(file)}.items():
            if text and not file.with_suffix(suffix).exists():
                file.with_suffix(suffix).write_text(text, encoding="utf-8", newline="\n")
