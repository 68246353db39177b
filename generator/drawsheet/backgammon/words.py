"""The review uses these words, on its page and in the terminal."""

from drawsheet.backgammon import figures, review
from drawsheet.backgammon import record as kept
from drawsheet.backgammon.families import Cost, Families
from drawsheet.club.review import FEWEST
from drawsheet.model.phrases import Phrase
from drawsheet.reports.language import _, in_decimals

PARTS = {
    "1-30": Phrase("1st to 30th"),
    "31-60": Phrase("31st to 60th"),
    "61-90": Phrase("61st to 90th"),
    "91+": Phrase("91st and later"),
    kept.DOUBLE_MATCH_POINT: Phrase("Double match point"),
    kept.CRAWFORD: Phrase("Crawford game"),
    kept.AFTER_CRAWFORD: Phrase("After Crawford"),
    kept.OTHER_SCORE: Phrase("Other scores"),
    review.QUICKER: Phrase("Quicker than the median"),
    review.SLOWER: Phrase("Slower than the median"),
    review.NEITHER: Phrase("At the median, or not timed"),
}
VERDICTS = {
    figures.WORSE: Phrase("Worse than usual"),
    figures.BETTER: Phrase("Better than usual"),
    figures.USUAL: Phrase("Within the usual range"),
    figures.INSUFFICIENT: Phrase("Too little to compare"),
    review.TO_CONFIRM: Phrase("To confirm"),
}
CUBE_ACTIONS = {
    kept.NO_DOUBLE: Phrase("No double"),
    kept.DOUBLE: Phrase("Double the cube"),
    kept.TAKE: Phrase("Take the cube"),
    kept.PASS: Phrase("Pass the cube"),
}
MISTAKES = {
    kept.CHECKER_PLAY: Phrase("Checker play"),
    kept.NO_DOUBLE: Phrase("Missed double"),
    kept.DOUBLE: Phrase("Wrong double"),
    kept.TAKE: Phrase("Wrong take"),
    kept.PASS: Phrase("Wrong pass"),
}
_PLANS = {
    "purerace": Phrase("{mistake} in a pure race"),
    "racing": Phrase("{mistake} when racing"),
    "attacking": Phrase("{mistake} when attacking"),
    "priming": Phrase("{mistake} when priming"),
    "anchoring": Phrase("{mistake} when anchoring"),
}
NO_TIMES = Phrase("The records give no times.")


def mistake(action: str, plan: str) -> str:
    return _(_PLANS[plan], mistake=MISTAKES[action]) if plan in _PLANS else _(MISTAKES[action])


def families(found: Families) -> list[tuple[str, Cost, Cost | None, bool]]:
    """Give each row's label, its cost, its usual cost, and whether it is a family that is named."""
    return [
        *((mistake(each.action, each.plan), each.cost, each.usual, True) for each in found.named),
        (_("Other errors, to confirm"), found.to_confirm, None, False),
        (_("Slips of under {equity}", equity=figure(kept.ERROR)), found.slips, None, False),
    ]


def moment(match: review.Played, decision: kept.Decision) -> str:
    if not match.record.length:
        return _("Game {game}, for money", game=decision.game)
    text = _("Game {game} of a match to {length}", game=decision.game, length=match.record.length)
    return text if decision.at_score == kept.OTHER_SCORE else f"{text} · {_(PARTS[decision.at_score])}"


def figure(value: float, form: str = ".2f") -> str:
    return in_decimals(format(value, form))


def reason(found: review.Review) -> str:
    """Say why the verdict is what it is."""
    whole = found.whole
    if whole.difference:
        low, high = (figure(each, "+.2f") for each in whole.difference)
        if whole.verdict == figures.USUAL:
            return _(
                "Chance could explain the difference in PR, which is between {low} and {high}.", low=low, high=high
            )
        return _(
            "Chance is unlikely to explain the difference in PR, which is between {low} and {high}.", low=low, high=high
        )
    if whole.usual:
        return _("A verdict takes two games and {count} decisions.", count=figures.FEWEST_DECISIONS)
    return _(
        "The usual level takes {needed} analysed matches from the year before. Found: {count}.",
        needed=FEWEST,
        count=found.usual_matches,
    )


def basis(found: review.Review) -> str:
    """Two engines, or two depths of one, disagree by some tenths of a PR, so a reader must know which were used."""
    text = _("Analysis: {levels}.", levels="; ".join(found.levels))
    if found.usual_levels and found.usual_levels != found.levels:
        text += " " + _(
            "The usual level rests on {levels}, which may judge differently.", levels="; ".join(found.usual_levels)
        )
    return text
