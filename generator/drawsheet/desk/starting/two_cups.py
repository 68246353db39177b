"""`two cups` has the pools followed by a gold and a silver cup, so that everyone plays on."""

from drawsheet.desk.desk import Desk, section_line
from drawsheet.desk.replies import Styled
from drawsheet.desk.starting.another import players_from
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.formats.options import QUALIFY
from drawsheet.model.problems import Refusal
from drawsheet.model.values import Seeding

OFFER = 'For a gold and a silver cup after the pools, so that everyone plays on, type "two cups".'
_GOLD, _SILVER = "Gold", "Silver"
_BY_HAND = 'Write the sections in the file, with lines like "Players from: Groups, top 2 of each".'


def obstacle(event: Event, competition: Competition) -> Refusal | None:
    """Say why two cups do not fit this competition as it stands, if they do not."""
    settings, first = competition.settings, next(iter(competition.reached), None)
    if event.followers or event.competition(_GOLD) or event.competition(_SILVER):
        return Refusal("The event has a plate or a cup already.", _BY_HAND)
    pools = len(first.by_pool() or first.standings()) if first else 0
    is_bracket_next = all(each.is_bracket and not each.setup.entry.parts for each in competition.phases[1:])
    if not (first and first.is_all_play_all and first.is_drawn_ahead and is_bracket_next) or settings.format[2:]:
        return Refusal("Two cups follow pools.", 'Enter the players, and type "Format: pools" first.')
    if competition.opened[1:] or any(each.phase > 1 and competition.planned(each) for each in competition.matches):
        return Refusal(f"The {settings.format[-1]} is planned or has begun.", 'Type "undo" to take that back first.')
    if settings.prizes or settings.category_prizes:
        return Refusal("The prizes would have to be shared out between the cups.", _BY_HAND)
    cut = first.cut()
    to_gold = len(cut.through) if cut else _top(competition) * max(pools, 1)
    if min(to_gold, len(first.seeds) - to_gold) < 2 or (cut and pools and to_gold > _top(competition) * pools):
        return Refusal("These pools do not fill two cups by their places alone.", 'Change "Qualify" or the pools.')
    return None


def _top(competition: Competition) -> int:
    """Say how many of each pool go on to the gold cup."""
    wanted = competition.settings_of(1)[QUALIFY]
    return (wanted.players if wanted else None) or 2


def create(desk: Desk, competition: Competition) -> None:
    event, settings = desk.event(), competition.settings
    if refusal := obstacle(event, competition):
        raise refusal
    top = _top(competition)
    # The settings at the top of a file would have the cups drawn afresh, and not by the places in the pools.
    own = [f"Format: {settings.format[1] if settings.format[1:] else 'knockout'}"]
    own += ["Seeding: listed"] if settings.seeding is not Seeding.LISTED else []
    own += ["Keep apart: no"] if settings.keep_apart else []
    lines = [f"Format: {settings.format[0]}"] if settings.format[1:] else []
    for name, who in ((_GOLD, f"top {top} of each"), (_SILVER, "the rest")):
        lines += ["", section_line(name), *own, players_from(competition, who)]
    desk.write(competition.name, [*lines, "", section_line(competition.name)])
    how = f"The top {top} of each pool go on to {_GOLD}, and the rest to {_SILVER}."
    desk.say(Styled(f"Saved. {_GOLD} and {_SILVER} are created. ", "good"), how)
