"""Gives the review as JSON."""

from drawsheet.backgammon.families import Cost
from drawsheet.backgammon.figures import INSUFFICIENT, Figures, Interval, Ratio
from drawsheet.backgammon.review import Part, Review

Json = dict[str, object]
_DECIMALS = 4


def as_json(found: Review | None) -> Json:
    """Without an analysed record the same fields are there, and empty."""
    if not found:
        return _figures(Figures(None, None, 0)) | {"verdict": INSUFFICIENT, "usual": None, "rounds": []}
    named, to_confirm, slips = found.families
    return _compared(found.whole) | {
        "usual_matches": found.usual_matches,
        "levels": found.levels,
        "rounds": [
            {"round": match.round, "opponent": match.opponent, "length": match.record.length, "score": match.score}
            | _figures(figures)
            for match, figures in found.rounds
        ],
        "by_decision": _parts(found.by_decision),
        "by_score": _parts(found.by_score),
        "by_pace": _parts(found.by_pace) or None,
        "families": [
            {"plan": each.plan or None, "action": each.action, **_cost(each.cost)}
            | {"usual": each.usual and _cost(each.usual)}
            for each in named
        ],
        "to_confirm": _cost(to_confirm),
        "slips": _cost(slips),
    }


def _parts(parts: list[Part]) -> list[Json]:
    return [{"part": each.name, **_compared(each)} for each in parts]


def _compared(part: Part) -> Json:
    usual = part.usual and _figures(part.usual)
    return _figures(part.now) | {"verdict": part.verdict, "difference": _interval(part.difference), "usual": usual}


def _figures(figures: Figures) -> Json:
    return _ratio("pr", figures.pr) | _ratio("mwc7", figures.mwc7) | {"decisions": figures.decisions}


def _ratio(name: str, ratio: Ratio | None) -> Json:
    return {name: ratio and round(ratio.value, _DECIMALS), f"{name}_interval": ratio and _interval(ratio.interval)}


def _interval(interval: Interval | None) -> list[float] | None:
    return [round(each, _DECIMALS) for each in interval] if interval else None


def _cost(cost: Cost) -> Json:
    return {"decisions": cost.decisions, "equity": round(cost.equity, _DECIMALS), "pr": round(cost.pr, _DECIMALS)}
