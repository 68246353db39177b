"""`[Plate]` adds one more competition to the file, and `[Plate] from non-qualifiers` does so without a question."""

import re

from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk, section_line
from drawsheet.desk.replies import Styled
from drawsheet.engine.competition import Competition
from drawsheet.journal.lines import read_line
from drawsheet.model.line import Kind
from drawsheet.model.problems import Refusal
from drawsheet.model.settings import CompetitionSettings
from drawsheet.model.text import quote

_WITH_ITS_PLAYERS = re.compile(r"(\[.+\]),? (?:(empty)|(?:from )?(?:the )?non[- ]?qualifiers)", re.I)


def offer(desk: Desk, name: str, using: Competition, missing: Refusal) -> Dialogue[None]:
    """Offer to create a competition that was named but does not exist. `missing` is the refusal that says so."""
    sources = [each for each in desk.event().competitions if each.settings.format[1:]]
    if not desk.is_terminal:
        plate = f' or "[{name}] from non-qualifiers"' if using in sources else ""
        raise Refusal(missing.cause, f'{missing.remedy} To create it, type "[{name}] empty"{plate}.')
    desk.say(missing.cause, f" {missing.remedy}" if missing.meant else "")
    if not sources and using.settings.format == CompetitionSettings().format and not using.has_opened:
        desk.say('For a plate of those who lose their first match, type "Consolation: first match" instead.')
    ways = [("empty", "you add its players")]
    for each in sources:
        word = f"non-qualifiers of {each.name}" if sources[1:] else "non-qualifiers"
        ways.append((word, f"a knockout for those who do not get through the {each.settings.format[0]}"))
    create(desk, name, [None, *sources][(yield from desk.choose(f"Create {name} (Enter for no)?", ways))])


def create_as_typed(desk: Desk, text: str, using: Competition) -> str | None:
    """Create the competition that a line like "[Plate] empty" asks for, and give its name. Other lines give None."""
    found = _WITH_ITS_PLAYERS.fullmatch(text)
    if not (found and (line := read_line(found[1])) and line.kind is Kind.SECTION):
        return None
    if not (found[2] or using.settings.format[1:]):
        raise Refusal(f"{using.name} has one phase, so nobody fails to qualify.", f'Type "{found[1]} empty".')
    create(desk, line.value, None if found[2] else using)
    return line.value


def players_from(source: Competition, who: str) -> str:
    return f"Players from: {quote(source.name) if '#' in source.name else source.name}, {who}"


def create(desk: Desk, name: str, source: Competition | None) -> None:
    event = desk.event()
    if event.competition(name):
        raise Refusal(f"There is a competition {name} already.", f'Type "use {name}".')
    lines = ["", section_line(name)]
    if source:
        # The settings at the top of a file would give the plate pools and prizes of its own.
        lines += ["Format: knockout", *(["Prizes: none"] if source.settings.prizes else [])]
        lines.append(players_from(source, "non-qualifiers"))
    desk.write(event.last_section, lines)
    created = desk.competition(name)
    if not source:
        how = f'Its format is {" then ".join(created.settings.format)}. Enter its players like "add Gus".'
    elif created.roster:
        how = f"It has {len(created.roster)} players."
    else:
        how = f"It gets its players when the {source.settings.format[0]} of {source.name} are over."
    # This is no `Done`, since the screen would add that "undo" takes it back.
    desk.say(Styled(f"Saved. {name} is created. ", "good"), how)
