"""Works out which player a name in a record means."""

from collections import defaultdict
from collections.abc import Iterable

from drawsheet.backgammon.record import Record
from drawsheet.engine.links import Link
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player, words_of
from drawsheet.model.text import fold, in_words, quote


def key_of(name: str) -> tuple[str, ...]:
    """Programs write Ana Berg as "Berg, Ana" or "Ana_Berg" too."""
    return tuple(sorted(words_of(name.replace("_", " "))))


class Entrants:
    def __init__(self, players: Iterable[Player]) -> None:
        self._by_key: dict[tuple[str, ...], set[Player]] = defaultdict(set)
        for player in players:
            for name in (player.name, *player.aliases):
                self._by_key[key_of(name)].add(player)

    def meant_by(self, name: str) -> Player | None:
        """A whole name or alias fits. So do some of its words, as in a result, if they could be nobody else."""
        key = key_of(name)
        fitting = self._by_key.get(key) or {
            player for whole, players in self._by_key.items() if key and set(key) < set(whole) for player in players
        }
        return next(iter(fitting)) if len(fitting) == 1 else None


def first_side(record: Record, link: Link, entrants: Entrants) -> int:
    """Give the side of the record that is the match's first side. To know one of the players is to know both."""
    in_record = in_words(record.names)
    said = []
    for seat, given in ((seat, given) for seat, given in enumerate(link.names) if given):
        if (side := _side_called(given, record)) is None:
            cause = f'{link.file} has no player "{given}". Its players are {in_record}.'
            raise Refusal(cause, _who_is_who(record, link))
        said.append(side ^ seat)
    if said:
        return said[0]
    meant = [entrants.meant_by(name) for name in record.names]
    found = {side ^ seat for side, player in enumerate(meant) for seat, own in enumerate(link.sides) if player is own}
    if len(found) != 1 or any(player and player not in link.sides for player in meant):
        cause = (
            f"{link.file} is between {in_record}, but {link.match} is {' v '.join(each.name for each in link.sides)}."
        )
        raise Refusal(cause, _who_is_who(record, link))
    return found.pop()


def _side_called(name: str, record: Record) -> int | None:
    exact = [side for side, each in enumerate(record.names) if fold(each) == fold(name)]
    fitting = exact or [side for side, each in enumerate(record.names) if key_of(each) == key_of(name)]
    return fitting[0] if len(fitting) == 1 else None


def _who_is_who(record: Record, link: Link) -> str:
    file, name = (quote(each) if set(each) & set(';#"') else each for each in (link.file, record.names[0]))
    return f"If it is the right file, say who is who, like: attach {link.match}: {file}; {link.sides[0].name}={name}"
