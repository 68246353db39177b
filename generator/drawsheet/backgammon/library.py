"""Calls gammonview and its engine. Only the worker does so, because the library trusts what it is given."""

import os
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import gvanalysis
import gvformat
from gvformat.legality import board_problems, is_play_legal

from drawsheet.backgammon.record import BAR, OFF, Steps
from drawsheet.journal.disk.decoding import decode

Document = dict[str, Any]
"""The library holds a match, its games and their turns in plain dictionaries. It calls a turn a ply."""

_LAST_ROLL = 20
"""The library numbers the rolls of the dice up to here, and the other actions from here on."""
_MOST_TURNS, _MOST_ILLEGAL_PLAYS = 20_000, 4


class Unusable(Exception):
    """The message ends a sentence that begins with the file's name."""


def read(data: bytes, kind: str) -> Document:
    if kind == "mat":
        document: Document = gvformat.mat_to_ogxm(decode(data).text)
    else:
        document = {"xg": gvformat.convert_xg, "bgf": gvformat.convert_bgf, "gvab": gvformat.read_gvab}[kind](data)
    if not rolls(document):
        raise Unusable("holds no moves")
    if len(rolls(document)) > _MOST_TURNS:
        raise Unusable(f"is too large, with over {_MOST_TURNS:,} moves")
    if document["player_white"] == document["player_black"]:
        raise Unusable("gives both players the same name")
    firsts = [gvformat.parse_ogid(game["plies"][0]["ogid_before"]) for game in document["games"] if game["plies"]]
    points = [each.score_white + each.score_black for each in firsts]
    if document["match_length"] and any(later <= earlier for earlier, later in pairwise(points)):
        raise Unusable("is damaged, or holds more than one match: its score does not rise from game to game")
    return document


def rolls(document: Document) -> list[Document]:
    return [ply for game in document["games"] for ply in game["plies"] if is_roll(ply)]


def is_roll(ply: Document) -> bool:
    return bool(ply["action_id"] <= _LAST_ROLL)


def illegal_plays(document: Document) -> int:
    """Count the moves that the dice do not allow. People make a few, but many mean that lines are lost or garbled."""
    numbers = []
    for number, game in enumerate(document["games"], 1):
        for ply in filter(is_roll, game["plies"]):
            board = board_at(ply)
            # The engine crashes on a board with too many checkers.
            if board_problems(board):
                raise Unusable(f"is damaged: game {number} reaches an impossible position")
            if not _fits_the_dice(ply, board):
                numbers.append(number)
    if len(numbers) > _MOST_ILLEGAL_PLAYS:
        raise Unusable(f"is damaged: {len(numbers)} of its moves do not fit the dice, the first in game {numbers[0]}")
    return len(numbers)


def _fits_the_dice(ply: Document, board: list[int]) -> bool:
    """Listing every legal play is slow, so that is only done for a play that does not use the whole roll."""
    steps, dice = steps_of(ply, ply.get("moves") or []), [ply["d1"], ply["d2"]]
    if sum(start - end for start, end in steps) == sum(dice * 2 if dice[0] == dice[1] else dice):
        return True
    own, other = [0, *(max(each, 0) for each in board[1:])], [0, *(max(-each, 0) for each in board[1:])]
    return bool(is_play_legal(own, other, *dice, map(tuple, steps)))


def side_of(ply: Document) -> int:
    """White, whom the library gives the colour 1, is our first side."""
    return 0 if ply["color"] == 1 else 1


def board_at(ply: Document) -> list[int]:
    """Give the board before the turn, as the player whose turn it is sees it."""
    state = gvformat.parse_ogid(ply["ogid_before"])
    board: list[int] = state.board
    if state.mover_is_white == (side_of(ply) == 0):
        return board
    return [board[BAR], *(-each for each in board[BAR - 1 : 0 : -1]), board[0]]


def steps_of(ply: Document, moves: list[Document]) -> Steps:
    """The library numbers the points from Black's side for both players. The farthest checker moves first here."""
    steps = []
    for move in moves:
        start = move["from"] if side_of(ply) else BAR - move["from"]
        steps.append([start, max(start - move["pips"], OFF)])
    return sorted(steps, reverse=True)


def has_analysis(document: Document) -> bool:
    """A program may save a match with few of its moves analysed, and those would give a PR that means nothing."""
    turns = rolls(document)
    return 2 * sum(bool(ply.get("analysis")) for ply in turns) > len(turns)


def analysed(document: Document, level: str, progress: Callable[[int, int], None]) -> Document:
    # One processor is left to the desk.
    threads = max((os.cpu_count() or 1) - 1, 1)
    found = gvanalysis.analyze_ogxm(
        document, preset=level, threads=threads, quiet=True, show_progress=False, on_progress=progress
    )
    for game in document["games"]:
        for ply in game["plies"]:
            ply.pop("analysis", None)
            ply.pop("analyses", None)
    bare = {key: value for key, value in document.items() if key not in ("analysis_info", "analyses_info")}
    merged: Document = gvformat.append_analysis(bare, gvformat.to_ogxm_json(found, keep_orientation=True))
    return merged


def game_plan(board: list[int]) -> str:
    try:
        from bgsage.board import classify_game_plan
    except ImportError:
        return ""
    return str(classify_game_plan(board))
