"""These are the prompt's own words, and the other ways to say them. `Actions._word` does what each one means."""

import re

from drawsheet.model.text import fold

WORDS = (
    "show", "standings", "history", "queue", "go", "sheet", "problems", "next", "undo", "restore", "restore no", "wall",
    "qr", "serve", "serve off", "prizes", "save", "help", "quit", "timetable", "next all", "pair again",
)  # fmt: skip
WORDS_WITH_MORE = ("use", "find", "history", "undo", "go", "sheet", "help")
"""These give way to a result, since a player may be called Use or History."""

_PRINT = r"print (?:the |final |the final )?"
# Each pattern is for the whole line. Its group, if it has one, is what follows the word.
_OTHER_WAYS = {
    "show": r"1|bracket|pools|groups|matches|fixtures|show (?:the )?(?:draw|bracket|pools|groups|matches)",
    "enter": r"2|result|score|enter(?: a)?(?: result| score)?",
    "correct": r"3",
    "quit": r"4|exit",
    "help": r"|menu|commands|h",
    "undo": r"w?h?oo+ps|mistake|wrong|undo (?:that|last)|take (?:that|it) back",
    "print standings": rf"{_PRINT}(?:standings|places|table|rankings?|results)",
    "print prizes": rf"{_PRINT}(?:prizes|prize list)",
    "print wallchart": rf"{_PRINT}(?:wall ?chart|cross ?table)",
    "print cards": rf"{_PRINT}(?:score ?)?cards?",
    "sheet": r"print(?: (?:the )?(?:sheet|pairings|draw|matches))?",
    "save": r"save (?:it|all|(?:the )?(?:file|results))",
    "prizes": r"prize|prize money|payouts?|winnings|show (?:the )?prizes",
    "clubs": r"clubs|houses|(?:club|house) (?:points|table|standings)",
    "queue": r"(?:who|what)(?:'?s| is| plays)? (?:up |on |playing )?(?:next|now)|who(?:'?s| is) (?:up|on|playing)"
    r"|up next|next (?:up|match|matches|game)|tables|boards|courts|pitches|stations",
    "standings": r"rankings?|averages|leaderboard|places|table|players|teams|who(?:'?s| is) (?:winning|leading)"
    r"|show (?:the )?(?:standings|table|players)",
    "history": r"results|scores|log|show (?:the )?(?:results|history)",
    "next": r"next round|new round|(?:make|do) the draw",
    "timetable": r"schedule|(?:make|do) (?:a|the) (?:timetable|schedule)",
    "two cups": r"(?:two|2) cups|gold and silver(?: cups?)?",
    "pair again": r"re-pair|reshuffle",
    "start": r"start|begin|play|start (all)",
    "find": r"where(?:'s| is) (.+)|when (?:does|do) (.+) play(?: next)?",
}


def request_in(text: str) -> tuple[str, str] | None:
    """Find which of the prompt's own words the text means, and what follows that word."""
    if (whole := fold(text).rstrip("?!. ")) in WORDS:
        return whole, ""
    for word, pattern in _OTHER_WAYS.items():
        if (whole or "?" in text) and (found := re.fullmatch(pattern, whole)):
            return word, next(filter(None, found.groups()), "")
    return None
