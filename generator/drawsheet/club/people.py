"""The directory holds everyone who has entered, known by name from one event to the next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from drawsheet.club.archive import PastEvent
from drawsheet.model.outcome import spell
from drawsheet.model.sides import Player, people_in
from drawsheet.model.text import fold, in_words, nearest, quote, without_accents
from drawsheet.reports.language import _


@dataclass(eq=False)
class Profile:
    """The club knows this much of one person, from all its events."""

    name: str
    aliases: list[str] = field(default_factory=list)
    club: str | None = None
    rating: Fraction | None = None
    events: int = 0
    last_seen: date | None = None
    categories: tuple[str, ...] = ()
    handicap: str = ""

    @property
    def order(self) -> tuple[str, str]:
        return without_accents(fold(self.name)), self.name


class Directory:
    def __init__(self, events: Sequence[PastEvent]) -> None:
        """The events come oldest first."""
        self.doubts: list[str] = []
        self._by_key: dict[str, Profile] = {}
        self._by_name: dict[str, tuple[Profile, ...]] = {}
        names = _Names(events)
        for group in names.groups(self.doubts):
            latest_first = sorted(group, key=names.preference)
            name, *aliases = (names.spellings[key] for key in latest_first)
            self._by_key |= dict.fromkeys(group, Profile(name, aliases))
        for event in events:
            self._note(event)
        self.people = sorted({each for each in self._by_key.values() if each.events}, key=lambda each: each.order)

    def named(self, name: str) -> tuple[Profile, ...]:
        """Give the person of this name, or the two of a pair."""
        if name not in self._by_name:
            self._by_name[name] = tuple(dict.fromkeys(self._by_key[fold(each)] for each in people_in(name)))
        return self._by_name[name]

    def _note(self, event: PastEvent) -> None:
        present: set[Profile] = set()
        for competition in event.competitions:
            rated = [(each, (each.rating,)) for each in competition.replaced]
            for player, ratings in [*rated, *((each.player, each.ratings) for each in competition.entrants)]:
                people = self.named(player.name)
                present.update(people)
                # A pair's categories and handicap are not those of its people.
                for person in people if len(people) == 1 else ():
                    person.categories = player.categories if "category" in player.details else person.categories
                    person.handicap = player.handicap if "handicap" in player.details else person.handicap
                clubs = people_in(player.club) if player.club else []
                for index, person in enumerate(people):
                    person.club = (clubs[index] if len(clubs) == len(people) else player.club) or person.club
                    if len(ratings) == len(people) and ratings[index] is not None:
                        person.rating = ratings[index]
        for person in present:
            person.events, person.last_seen = person.events + 1, event.day


class _Names:
    """This holds every spelling by its folded form, and what the files say about which are the same person."""

    def __init__(self, events: Sequence[PastEvent]) -> None:
        self.spellings: dict[str, str] = {}
        self.last_used: dict[str, int] = {}
        self.claims: dict[str, set[str]] = defaultdict(set)
        """Each alias is claimed by these names."""
        self._entered: dict[str, set[int]] = defaultdict(set)
        """Each name stands in the competitions of these numbers."""
        self._unsure: dict[str, set[str]] = {}
        """A pair gives each of these aliases without saying whose it is, so it is one of these two people's."""
        competitions = (competition for event in events for competition in event.competitions)
        for number, competition in enumerate(competitions, 1):
            entrants = (each.player for each in competition.entrants)
            for player in (*competition.replaced, *competition.members, *entrants):
                self._note(player, number)

    def _note(self, player: Player, competition: int) -> None:
        names = people_in(player.name)
        for name in names:
            key = fold(name)
            self.spellings[key], self.last_used[key] = name, competition
            self._entered[key].add(competition)
        for alias, name in _aliases(player):
            self.spellings.setdefault(fold(alias), alias)
            self.claims[fold(alias)].add(fold(name))
        for alias in player.aliases:
            if len(names) > 1 and len(people_in(alias)) == 1:
                self.spellings.setdefault(fold(alias), alias)
                self._unsure[fold(alias)] = {*map(fold, names)}

    def preference(self, key: str) -> tuple[bool, bool, int, str]:
        """Rank a spelling. The best is no alias, does not merely lack its accents, and was used last."""
        return key in self.claims, key in self._plain_forms, -self.last_used.get(key, 0), key

    @cached_property
    def _plain_forms(self) -> set[str]:
        return {plain for key in self.spellings if (plain := without_accents(key)) != key}

    def _claim_for_one_of_a_pair(self, doubts: list[str]) -> None:
        """The alias is that of the partner who never stands beside it, or else of the one whose name is like it."""
        for alias, pair in self._unsure.items():
            possible = sorted(key for key in pair if self._entered[key].isdisjoint(self._entered[alias]))
            if owner := possible[0] if len(possible) == 1 else nearest(alias, tuple(possible), 0.5):
                self.claims[alias].add(owner)
            elif possible and self._entered[alias]:
                first, second = (self.spellings[key] for key in possible[:2])
                doubts.append(
                    f"{self.spellings[alias]} could be {first} or {second}, so the alias joins nobody. "
                    f'Give it for the whole pair, like "alias={self.spellings[alias]} / {second}".'
                )

    def _can_join(self, keys: frozenset[str]) -> bool:
        entered = [number for key in keys for number in self._entered[key]]
        return len(entered) == len(set(entered))

    def groups(self, doubts: list[str]) -> set[frozenset[str]]:
        """Two names in one competition are two people, whatever an alias says: Dave may have become Dave B just so
        that another Dave could enter."""
        self._claim_for_one_of_a_pair(doubts)
        group_of = {key: frozenset({key}) for key in self.spellings}
        for alias, names in self.claims.items():
            joined = group_of[alias].union(*(group_of[name] for name in names))
            if self._can_join(joined):
                group_of |= dict.fromkeys(joined, joined)
            elif self._entered[alias]:
                others = in_words(sorted(self.spellings[name] for name in names))
                doubts.append(
                    f"{self.spellings[alias]} is kept apart from {others}, in spite of the alias, "
                    "because two of these names stand in one competition."
                )
        alike = defaultdict(list)
        for key in self.spellings:
            alike[without_accents(key)].append(key)
        for keys in alike.values():
            # As in a result line, accents may be left off.
            if self._can_join(joined := frozenset[str]().union(*(group_of[key] for key in keys))):
                group_of |= dict.fromkeys(joined, joined)
        return set(group_of.values())


def _aliases(player: Player) -> Iterator[tuple[str, str]]:
    """Give each earlier spelling of a person, with their name."""
    for alias in player.aliases:
        before, now = people_in(alias), people_in(player.name)
        if len(before) == len(now):
            # A pair may only have been written the other way round.
            both = set(map(fold, before)) & set(map(fold, now))
            changed = ([each for each in names if fold(each) not in both] for names in (before, now))
            yield from zip(*changed, strict=False)


def as_rows(people: Sequence[Profile]) -> list[Sequence[object]]:
    """Lay the directory out for a spreadsheet, in a form that `import` reads back."""
    heads = (_("player"), _("club"), _("rating"), _("aliases"), _("events"), _("last event"))
    has_details = any(each.categories or each.handicap for each in people)
    rows: list[Sequence[object]] = [(*heads, _("category"), _("handicap")) if has_details else heads]
    for person in people:
        rating = "" if person.rating is None else _unmistakable(person.rating)
        aliases = "; ".join(quote(alias) if ";" in alias or '"' in alias else alias for alias in person.aliases)
        details = (", ".join(person.categories), _handicap(person.handicap)) if has_details else ()
        rows.append((person.name, person.club or "", rating, aliases, person.events, person.last_seen or "", *details))
    return rows


def _handicap(text: str) -> Decimal | str:
    """Give a handicap as a number, except one like +2, whose sign a spreadsheet would drop."""
    return Decimal(text) if text[:1] not in ("", "+") else text


def _unmistakable(rating: Fraction) -> Decimal:
    """Write 4.125 as 4.1250, so that it cannot be read as four thousand and more."""
    text = spell(round(rating, 3))
    return Decimal(text + ("0" if text[-4:-3] == "." else ""))
