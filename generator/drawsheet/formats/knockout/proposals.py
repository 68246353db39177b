"""The draw of a bracket: by the fixed rule, by lot, or with mates kept apart."""

from collections import defaultdict

from drawsheet.formats.keep_apart import drawing_order, keep_apart
from drawsheet.formats.knockout.rules import Knockout
from drawsheet.formats.knockout.seeding import seated
from drawsheet.formats.occasion import Occasion
from drawsheet.formats.terms import Suggestion
from drawsheet.model.entries import Draw
from drawsheet.ranking.cut import Cut, Entrant


def propose(phase: Knockout, occasion: Occasion) -> list[Suggestion]:
    return [each for entry in phase.parts for each in _draw(phase, entry, occasion)]


def _draw(phase: Knockout, entry: Cut, occasion: Occasion) -> list[Suggestion]:
    by_clubs = phase.setup.competition.keep_apart
    entrants = seated(
        entry._replace(through=[*map(Entrant, drawing_order(phase, occasion.lots))]) if phase.setup.is_by_lot else entry
    )
    seats = [each.player if each else None for each in entrants]
    if by_clubs or not entry.has_fixed_draw:
        alike: dict[tuple[int, int, bool], list[int]] = defaultdict(list)
        mates, ahead = {}, phase.seeds[entry.players[0]] - 1 if phase.parts[1:] and entry.players else 0
        for seat, each in enumerate(entrants):
            if each and each.player:
                seed = phase.seeds[each.player] - ahead
                # Pool winners stay in their seeds' seats, unless clubs are to be kept apart too.
                band = 0 if phase.setup.is_by_lot or each.band > 1 else (seed - 1).bit_length() if by_clubs else seed
                alike[each.band, band, seats[seat ^ 1] is None].append(seat)
                clubs = each.player.clubs if by_clubs else frozenset()
                mates[each.player] = clubs | ({f"\0pool {each.pool}"} if each.pool else set())
        rounds = len(seats).bit_length() - 1
        # One earlier meeting costs more than all later ones together.
        weights = {round_: len(seats) ** (2 * (rounds - round_)) for round_ in range(1, rounds)}
        blocks = [[((round_, seat >> round_), weights[round_]) for round_ in weights] for seat in range(len(seats))]
        seats = keep_apart(seats, list(alike.values()), mates, blocks, occasion.lots)
    return [Suggestion(Draw(tuple(seats[top : top + 2]))) for top in range(0, len(seats), 2)]
