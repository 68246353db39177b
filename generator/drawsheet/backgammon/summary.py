"""Boils the library's document down to a record. Like the library itself, this runs only in the worker."""

from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import sha256

import gvformat
from gvformat.notation import canonical_notation

from drawsheet.backgammon import library
from drawsheet.backgammon import record as kept
from drawsheet.backgammon.library import Document
from drawsheet.backgammon.record import Choice, Decision, Position, Record
from drawsheet.model.text import shortened, tidy

_BEAVER = 32
_CUBE_ACTIONS = {21: kept.DOUBLE, 22: kept.TAKE, 23: kept.PASS, _BEAVER: kept.TAKE}
_OTHER_WAY = {kept.NO_DOUBLE: kept.DOUBLE, kept.DOUBLE: kept.NO_DOUBLE, kept.TAKE: kept.PASS, kept.PASS: kept.TAKE}
_BEFORE_THE_ROLL = ("cube_decision", "missed_double")
_COLOURS = ("white", "black")
_PROGRAMS = {"xg": "eXtreme Gammon", "bgblitz": "BGBlitz", "gv-bgsage": "bgsage"}
_LONGEST_TEXT = 80


def summarised(document: Document, illegal_plays: int) -> Record:
    has_analysis, stamp = library.has_analysis(document), document.get("timestamp")
    dice = [sorted((ply["d1"], ply["d2"])) for ply in library.rolls(document)]
    return Record(
        [_text(document[f"player_{colour}"]) for colour in _COLOURS],
        int(document["match_length"]),
        [int(document[f"{colour}_score"]) for colour in _COLOURS],
        _text(document.get("event")),
        datetime.fromtimestamp(stamp, UTC).date() if stamp and stamp > 0 else None,
        sha256(str(dice).encode()).hexdigest()[:16],
        illegal_plays,
        _level(document.get("analysis_info") or {}) if has_analysis else "",
        [list(_decisions(document, side)) if has_analysis else [] for side in (0, 1)],
    )


def _text(text: str | None) -> str:
    return shortened(tidy("".join(filter(str.isprintable, " ".join((text or "").split())))), _LONGEST_TEXT)


def _level(about: Document) -> str:
    program = (about.get("model_id") or "").partition("/")[0]
    depth = (about.get("preset") or about.get("eval_level") or "").partition("@")[0]
    return _text(", ".join(filter(None, [_PROGRAMS.get(program, program), depth]))) or "?"


def _decisions(document: Document, side: int) -> Iterator[Decision]:
    for number, game in enumerate(document["games"], 1):
        before: int | None = None
        for ply in game["plies"]:
            now = ply.get("timestamp_ms")
            seconds = None if now is None or before is None else (now - before) / 1000
            before = now
            for action, part in _parts(ply) if library.side_of(ply) == side else ():
                # The library alone says what counts and what it cost, so it is asked about a match of one decision.
                alone = {"games": [{"plies": [ply | {"analysis": part}]}]}
                totals = gvformat.compute_aggregates(alone)["match"][_COLOURS[side]]
                if totals["total_decisions"]:
                    loss = totals["total_error"]
                    yield Decision(
                        number,
                        action,
                        _at_score(ply, game),
                        loss,
                        totals.get("total_error_mwc", 0.0),
                        # A turn has one time, which belongs to the play rather than to not doubling before it.
                        None if action == kept.NO_DOUBLE else seconds,
                        _position(ply, action) if loss >= kept.ERROR else None,
                    )


def _parts(ply: Document) -> Iterator[tuple[str, Document]]:
    """A roll may hold two decisions: not to double, and then the play. Resignations are not judged."""
    if not (analysis := ply.get("analysis")):
        return
    if ply["action_id"] in _CUBE_ACTIONS:
        yield _CUBE_ACTIONS[ply["action_id"]], analysis
    elif ply.get("d1"):
        yield from ((kept.NO_DOUBLE, {key: analysis[key]}) for key in _BEFORE_THE_ROLL if analysis.get(key))
        yield kept.CHECKER_PLAY, {key: value for key, value in analysis.items() if key not in _BEFORE_THE_ROLL}


def _at_score(ply: Document, game: Document) -> str:
    state = gvformat.parse_ogid(ply["ogid_before"])
    at_match_point = [state.score_white, state.score_black].count(state.match_length - 1)
    if at_match_point == 2:
        return kept.DOUBLE_MATCH_POINT
    if at_match_point == 1:
        return kept.CRAWFORD if game.get("is_crawford") or state.crawford else kept.AFTER_CRAWFORD
    return kept.OTHER_SCORE


def _position(ply: Document, action: str) -> Position:
    state, board, side = gvformat.parse_ogid(ply["ogid_before"]), library.board_at(ply), library.side_of(ply)
    score, owner = [state.score_white, state.score_black], state.cube_owner
    if state.mover_is_white != (side == 0):
        owner = {"player": "opponent", "opponent": "player"}.get(owner, owner)
    if action == kept.CHECKER_PLAY:
        best = (ply["analysis"].get("alternatives") or [{}])[0].get("move") or []
        dice = sorted((ply["d1"], ply["d2"]), reverse=True)
        choices = [_play(ply, board, ply.get("moves") or []), _play(ply, board, best)]
    else:
        dice, choices = [], [Choice(action, []), Choice(_OTHER_WAY[action], [])]
    own_first = [score[side], score[1 - side]]
    return Position(board, dice, state.cube_value, owner, own_first, library.game_plan(board), *choices)


def _play(ply: Document, board: list[int], moves: list[Document]) -> Choice:
    steps = library.steps_of(ply, moves)
    return Choice(canonical_notation(board, kept.moved(board, steps), ply["d1"], ply["d2"]), steps)
