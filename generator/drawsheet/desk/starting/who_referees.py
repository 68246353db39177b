"""The guided start asks who referees, in the sports that usually have someone."""

from functools import partial

from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.starting.presets import PRESETS
from drawsheet.journal.disk.decoding import LINE_END
from drawsheet.journal.grammar.referees import read_referees
from drawsheet.model import private
from drawsheet.model.problems import Refusal
from drawsheet.model.referees import REFEREE_WORDS
from drawsheet.model.text import fold, tidy

_ASKED = {
    "team sports": ("Referees", "teams"),
    "pools": ("Referees", "players"),
    "table-tennis": ("Umpires", "players"),
}
"""Each of these sports and presets has a setting to ask for, and a word for its entrants."""


def ask(desk: Desk, preset: str) -> Dialogue[list[str]]:
    """Give the setting's line, or none. Enter cancels, which leaves the event without referees."""
    if not (asked := _ASKED.get(preset) or _ASKED.get(PRESETS[preset].sport)):
        return []
    title, who = asked
    question = f'{title}: their names with commas, or "{who}" to take turns (Enter for none):'
    return (yield from desk.until_accepted(question, partial(_as_setting, title)))


def _as_setting(title: str, answer: str) -> list[str]:
    text = tidy(", ".join(filter(None, LINE_END.split(answer))))
    if kinds := private.kinds_in(text):
        raise Refusal(f"That holds what looks like {kinds[0]}, and anyone may read the pages.", "Give only the names.")
    if fold(text) in ("y", "yes") or (text.isdigit() and text != "0"):
        raise Refusal("That does not say who they are.", 'Type names like "Ann, Bob", or "players".')
    referees = read_referees(REFEREE_WORDS[title], "none" if fold(text) in ("0", "n", "no", "nobody") else text)
    if not referees.names:
        text = "players" if referees.are_players else "none"
    return [f"{title}: {text}"]
