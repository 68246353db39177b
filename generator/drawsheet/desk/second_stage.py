"""A competition that takes "places 1-4" of another may get more than four. The desk offers to take exactly four."""

from drawsheet.desk import narration
from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.engine.competition import Competition
from drawsheet.model.text import in_words, quote


def offer_exact_number(desk: Desk, changed: Competition) -> Dialogue[None]:
    """Offer to take only the best so many, when a competition has just taken or given too many players."""
    for follower in desk.event().followers if desk.is_terminal else ():
        places, competition, source = follower.wanted.places, follower.competition, follower.source.name
        is_concerned = changed.name in (competition.name, source) and not competition.has_opened
        if not (is_concerned and follower.too_many and places and places[0] == 1):
            continue
        question = f"{competition.name} has {follower.too_many} players. Take only the best {len(places)}?"
        if (yield from desk.confirm(question)):
            line = f"Players from: {quote(source) if '#' in source else source}, best {len(places)}"
            written = desk.write(competition.name, [line])
            names = in_words(player.name for player in written.after.roster)
            desk.say_saved(f"{competition.name} takes the best {len(places)}" + (f": {names}." if names else "."))
            narration.tell_warnings(desk, written)
