"""FIDE's Dutch pairing is worked out by gacrux, from a tournament report."""

from collections.abc import Collection
from threading import Lock

from drawsheet.formats.crosstable import UNFINISHED, crosstable, numbers_of, player_record, rule_records, worth
from drawsheet.formats.swiss.rules import Swiss
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words

Boards = list[tuple[Player, ...]]
"""Each board has White and then Black. The leaders come first, and whoever has the bye comes last."""
_Numbered = list[tuple[int, int]]

BY_HAND = 'Pair this round by hand, like "pair Ana v Bo, board 1" and "bye Cy".'
_MOST_KEPT, _MOST_PLAYERS = 32, 1500
_kept: dict[str, _Numbered | str] = {}
"""Each report's pairing, or why there is none, is kept: every save makes a new phase, but seldom a new report."""
_keeping = Lock()


def dutch(phase: Swiss, free: list[Player], is_quick: bool) -> Boards:
    """Pair the free players. With `is_quick`, give nothing unless the pairing is known already."""
    # Proposals may be taken up one at a time, and the rest of the round must not shift meanwhile.
    made: Boards = [match.players for match in phase.matches if match.round == phase.round]
    made += [(player,) for player, bye in phase.byes[phase.round].items() if bye.points is None]
    if made and not any(map(phase.came_late, free)):
        whole = _boards(phase, {*free, *(player for board in made for player in board)}, is_quick)
        if not isinstance(whole, str) and set(made) <= set(whole):
            return [board for board in whole if board not in made]
    boards = _boards(phase, set(free), is_quick)
    if isinstance(boards, str):
        raise Refusal(boards, BY_HAND)
    return boards


def points_left_out(phase: Swiss) -> str | None:
    """A report has no way to say `adjust`, or a bye that is worth neither a win, a draw nor nothing."""
    points, rows = phase.ranking(with_tiebreaks=False).points, crosstable(phase, phase.begun)
    names = [player.name for player, cells in rows.items() if worth(cells, phase.scoring.points) != points[player]]
    return f"paired by wins, draws and losses, without the other points of {in_words(names)}" if names else None


def _boards(phase: Swiss, players: Collection[Player], is_quick: bool) -> Boards | str:
    # The memory that gacrux needs grows with the square: 750 MB at this limit.
    if len(phase.seeds) > _MOST_PLAYERS:
        return f"The FIDE pairing takes at most {_MOST_PLAYERS:,} players, and there are {len(phase.seeds):,}."
    report = _report(phase, players)
    if (found := _kept.get(report)) is None:
        if is_quick:
            return []
        found = _ask_gacrux(report, phase.round)
        with _keeping:
            _kept[report] = found
            for oldest in list(_kept)[:-_MOST_KEPT]:
                del _kept[oldest]
    if isinstance(found, str):
        return found
    seeds = list(phase.seeds)
    boards = [tuple(seeds[number - 1] for number in pair if number) for pair in found]
    if sorted(each.name for board in boards for each in board) != sorted(each.name for each in players):
        return f"The FIDE pairing of round {phase.round} failed: gacrux did not seat everyone."
    return boards


def _report(phase: Swiss, players: Collection[Player]) -> str:
    """Report only what the pairing depends on, so that a new name or a result in this round needs no new one."""
    numbers, lines = numbers_of(phase), ["012 Drawsheet", *rule_records(phase, phase.last_round)]
    for player, cells in crosstable(phase, phase.round - 1).items():
        as_drawn = [cell._replace(result="=") if cell.result == UNFINISHED else cell for cell in cells]
        lines.append(player_record(numbers[player], as_drawn, phase.scoring.points, {"name": f"P{numbers[player]}"}))
    # Record XXZ leaves a player out of the round, and record 260 keeps two apart.
    for player, number in numbers.items():
        if player not in players:
            lines.append(f"XXZ {number}")
        later = sorted(numbers[other] for other in phase.kept_from(player) if numbers[other] > number)
        lines += (f"260 {1:3} {phase.last_round:3} {number:4} {other:4}" for other in later)
    return "\n".join(lines)


def _ask_gacrux(report: str, round_: int) -> _Numbered | str:
    try:
        from gacrux.pairingdutch import pairing_dutch  # type: ignore[import-untyped]
        from gacrux.trf2json import trf2json  # type: ignore[import-untyped]

        reader = trf2json()
        reader.parse_file(report, 1)
        engine = pairing_dutch(reader.get_tournament(1), round_, {"experimental": [], "verbose": 0})
        pairs = [pair for bracket in engine.compute_pairing(False) for pair in bracket["pairs"]]
        return [(pair["w"], pair["b"]) for pair in sorted(pairs, key=lambda pair: pair["board"])]
    except Exception as error:  # Whatever goes wrong in there, the event must go on.
        if type(error).__name__ == "GacruxNoLegalPairing":
            return (
                f"No pairing of round {round_} keeps to the FIDE rules: each needs a rematch, a second bye, "
                "a colour too often, or two who are kept apart."
            )
        return f"The FIDE pairing of round {round_} failed in gacrux ({type(error).__name__}: {error})."
