"""A volunteer who finishes an event from the printed sheet alone. Nothing here asks the program anything."""

import re
from collections import Counter
from fractions import Fraction
from html.parser import HTMLParser
from itertools import combinations, groupby

_NEVER_CLOSED = ("meta", "input", "link", "br")
_ORDINAL = r"(\d+)(?:st|nd|rd|th)"


class Node:
    def __init__(self, tag, classes=(), parent=None):
        self.tag, self.classes, self.parent, self.children = tag, classes, parent, []

    def all(self, name):
        """Everything below it that has this tag or class."""
        nodes = [each for each in self.children if isinstance(each, Node)]
        return [one for each in nodes for one in [each] * (name in (each.tag, *each.classes)) + each.all(name)]

    def texts(self, name):
        return [each.text for each in self.all(name)]

    @property
    def text(self):
        return " ".join("".join(getattr(each, "text", each) for each in self.children).split())


class Printed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = self._open = Node("")
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        node = Node(tag, (dict(attrs).get("class") or "").split(), self._open)
        self._open.children.append(node)
        self._open = self._open if tag in _NEVER_CLOSED else node

    def handle_endtag(self, tag):
        self._open = self._open.parent

    def handle_data(self, data):
        self._open.children.append(data)


def grouped(names, merit):
    """Those who are level, best first, each in the order given."""
    return [[*level] for _, level in groupby(sorted(names, key=merit, reverse=True), key=merit)]


class Pool:
    """One card, ranked by the rules that are printed under it."""

    def __init__(self, names, scores, rules):
        self.scores = scores
        worth = re.search(r"Points: win (\S+), draw (\S+), loss (\S+?)[.,]", rules).groups()
        self.worth = dict(zip((1, 0, -1), (Fraction(each.replace("½", "1/2")) for each in worth), strict=True))
        self.rules = re.search(r"split by: (.*?)\.", rules)[1].split(", ")
        self.again = "work it out again among the rest" in rules
        levels = grouped(names, lambda name: self.figure("points", name))
        self.order = [name for level in levels for name in self._split(level, self.rules)]

    def figure(self, rule, name, among=None):
        scores = [score for other, score in self.scores[name] if among is None or other in among]
        signs = [(own > other) - (own < other) for own, other in scores]
        return {
            "points": sum(self.worth[each] for each in signs),
            "points per match": sum(self.worth[each] for each in signs) / (len(signs) or 1),
            "wins": signs.count(1),
            "fewest losses": -signs.count(-1),
            "difference": sum(own - other for own, other in scores),
            "scored": sum(own for own, _ in scores),
        }[rule]

    def _split(self, level, rules):
        if not (level[1:] and rules):
            return level
        if rules[0] != "head-to-head":
            parts, rest = grouped(level, lambda name: self.figure(rules[0], name)), rules[1:]
        else:
            parts = grouped(level, lambda name: self.figure("points", name, level))
            rest = rules if parts[1:] and self.again else rules[1:]
        return [name for part in parts for name in self._split(part, rest)]


class Volunteer:
    """`score` is the hall: it says how two players' match in a stage ends."""

    def __init__(self, html, score, unranked):
        self._score, self._unranked = score, unranked
        self.matches = {}
        """By competition and stage: each match's printed number and its two players."""
        self._clubs, self._pool_of, self._who, self._places, self._qualified = {}, {}, {}, {}, {}
        self._pools, stages = [], Counter()
        for leaf in Printed(html).root.all("papers"):
            competition = leaf.texts("h1")[0].rpartition(" · ")[2]
            stages[competition] += 1
            self._stage = competition, stages[competition]
            self._play(leaf)

    def _play(self, leaf):
        self.matches[self._stage] = []
        self._find_players(" ".join(leaf.texts("notes")))
        if leaf.all("twig"):
            self._qualified.setdefault(self._stage[0], set())
            self._draw(leaf)
            self._bracket(leaf)
        elif leaf.all("fixture"):
            self._play_pools(leaf)
        else:
            # The sheet leaves the pairing of a Swiss to the volunteer, so the places of those who go on are given.
            self._places[self._stage] = self._unranked(self._stage)
            self._note_clubs(leaf)
            self._pool_of = {}

    def _find_players(self, notes):
        if found := re.search(r"best of those who come " + _ORDINAL + r" in a pool, by (.*?)\.", notes):
            rules, place = found[2].split(", then "), int(found[1])
            merit = {
                pool.order[place - 1]: [pool.figure(rule, pool.order[place - 1]) for rule in rules]
                for pool in self._pools
                if pool.order[place - 1 :]
            }
            best = sorted(merit, key=merit.get, reverse=True)
            self._who |= {f"Extra qualifier {number}": name for number, name in enumerate(best, 1)}
        if found := re.search(r"Equal places go in this order: (.*)\.", notes):
            source = re.search(r"(?:qualify in|\d of) (\w+)\.", notes)
            places = self._places[(source[1], 1) if source else (self._stage[0], self._stage[1] - 1)]
            names = (self._who.get(each, each) for each in found[1].split(", "))
            order = sorted((name for name in names if name in places), key=places.get)
            if "A seed that nobody takes is a bye" in notes:
                self._who |= {f"Seed {number}": None for number in range(1, 2 * len(places) + 1)}
            if wanted := re.search(r"For places (\d+) to (\d+)", notes):
                order = [name for name in order if int(wanted[1]) <= places[name] <= int(wanted[2])]
            elif source:
                order = [name for name in order if (name in self._qualified[source[1]]) != ("do not" in notes)]
            self._who |= {f"Seed {number}": name for number, name in enumerate(order, 1)}
            self._pool_of = {}

    def _name_in(self, seat):
        if names := seat.texts("name"):
            return names[0]
        name = self._who[re.sub(r" \(.*\)", "", seat.texts("hint")[0])]
        if self._stage[1] == 2:
            self._qualified.setdefault(self._stage[0], set()).add(name)
        return name

    def _note_clubs(self, card):
        for row in (each for each in card.all("player") if each.all("name") and each.all("club")):
            self._clubs[row.texts("name")[0]] = row.texts("club")[0]

    def _match(self, number, first, second):
        self.matches[self._stage].append((number, first, second))
        return self._score(self._stage, first, second)

    def _play_pools(self, leaf):
        self._pools, labels, rows = [], {}, {}
        for card in leaf.all("article"):
            self._note_clubs(card)
            names = [*map(self._name_in, card.all("score-card")[0].all("player")[1:])]
            scores = {name: [] for name in names}
            for fixture in card.all("fixture"):
                first, second = map(self._name_in, fixture.all("p"))
                score = self._match(fixture.texts("b")[0], first, second)
                scores[first].append((second, score))
                scores[second].append((first, score[::-1]))
            self._pools.append(pool := Pool(names, scores, card.texts("rules")[0]))
            letter = re.match(r"Pool (\w+)", card.texts("h2")[0])
            for place, name in enumerate(pool.order, 1):
                nth = {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")
                known_as = {1: "Winner", 2: "Runner-up"}.get(place, nth)
                labels[f"{known_as} of pool {letter[1]}" if letter else f"{nth} in the table"] = name
                rows[name], self._pool_of[name] = place, letter and letter[1]
        self._who |= labels
        self._places[self._stage] = {name: 1 + sum(each < rows[name] for each in rows.values()) for name in rows}

    def _draw(self, leaf):
        rule = " ".join(leaf.texts("rules"))
        for listed in leaf.all("draw"):
            lines = listed.all("p")
            names = [self._name_in(line) if line.all("hint") else None for line in lines]
            letters, written = [line.texts("em")[0] for line in lines], [None] * len(lines)
            if "only the best of each pool" in rule:
                places = self._places[self._stage[0], self._stage[1] - 1]
                best = min(places[name] for name in names if name)
                written = [name if name and places[name] == best else None for name in names]
                self._part(written, letters, rule)
            written = [first or name for first, name in zip(written, names, strict=True)]
            self._part(written, letters, rule)
            self._who |= {f"Line {line.texts('i')[0]}": name for line, name in zip(lines, written, strict=True)}

    def _part(self, names, letters, rule):
        kinds = re.match(r"Mates are players from one ([a-z ]+)", rule)[1].split(" or ")
        shared = [{"club": self._clubs, "pool": self._pool_of}[each] for each in kinds]

        def bonds(one, other):
            return sum(bool(each.get(names[one])) and each.get(names[one]) == each.get(names[other]) for each in shared)

        def together():
            pairs = [(one, other, bonds(one, other)) for one, other in combinations(range(len(names)), 2)]
            sizes = [size for size in (2, 4, 8, 16, 32) if size < len(names)]
            return [sum(count for one, other, count in pairs if one // size == other // size) for size in sizes]

        def swap_if_it_helps(one, other):
            before = together()
            names[one], names[other] = names[other], names[one]
            if together() < before:
                return True
            names[one], names[other] = names[other], names[one]
            return False

        lettered, half = [line for line, name in enumerate(names) if name and letters[line]], len(names) // 2
        has_helped = True
        while has_helped:
            has_helped = False
            for one in lettered:
                if any(
                    bonds(one, other) for other in range(len(names)) if other != one and other // half == one // half
                ):
                    has_helped |= any(swap_if_it_helps(one, each) for each in lettered if letters[each] == letters[one])

    def _bracket(self, leaf):
        """A seat must say where its player comes from, and the loser's match where they go."""
        twigs = {twig.texts("b")[0]: twig for twig in leaf.all("twig")}
        ended, played = {}, Counter()

        def seated(seat, number):
            found = re.fullmatch(r"(Winner|Loser) of ([MK]\d+)(\*?)", "".join(seat.texts("hint")))
            if not found:
                return self._name_in(seat)
            winner, loser, was_first, _ = ended[found[2]]
            if found[1] == "Loser" and f"{number} is played only" not in leaf.text:
                assert twigs[found[2]].texts("about") == [f"{found[2]}Loser to {number}{found[3]}"]
            if found[3]:
                assert "* Only if it was the loser's first match" in seat.parent.parent.parent.text
            return winner if found[1] == "Winner" else None if found[3] and not was_first else loser

        for number in sorted(twigs, key=lambda each: int(each[1:])):
            needs = re.search(number + r" is played only if the lower seat wins (\w+)", leaf.text)
            if needs and not ended[needs[1]][3]:
                continue
            first, second = (seated(seat, number) for seat in twigs[number].all("seat"))
            if not (first and second):
                ended[number] = (first or second, None, False, bool(second))
                continue
            own, other = self._match(number, first, second)
            winner, loser = (first, second) if own > other else (second, first)
            ended[number] = (winner, loser, not played[loser], winner == second)
            played.update((first, second))
