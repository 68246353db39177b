"""Some entries are valid but probably slips. They are queried here, since the written line would hide the doubt."""

from dataclasses import replace

from drawsheet.desk.conversation import Dialogue
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Styled
from drawsheet.desk.shorthand import Meaning
from drawsheet.journal import dates
from drawsheet.journal.names.doubts import in_doubt
from drawsheet.journal.writing import write_entry
from drawsheet.model import entries
from drawsheet.model.line import Line
from drawsheet.model.outcome import Number, spell
from drawsheet.model.problems import Refusal
from drawsheet.model.text import fold, in_words, masked, shortened
from drawsheet.reports.history import in_halves


def cleared(desk: Desk, meaning: Meaning, typed: Line | None) -> Dialogue[Meaning]:
    """Refuse, warn or ask about a doubtful entry, and give its meaning with whatever the answer adds."""
    entry = meaning.entry
    if isinstance(entry, entries.Add) and entry.doubt:
        cause = f"{in_doubt(entry.player.name, entry.doubt)}, so it was not entered."
        raise Refusal(cause, 'If it is a name, put "double quotes" around it.')
    if isinstance(entry, entries.Bye) and entry.points is None and desk.is_terminal:
        return meaning._replace(entry=(yield from _with_its_points(desk, meaning, entry)))
    scored = meaning.match if isinstance(entry, entries.Result | entries.Correct) else None
    may_be_time = scored and scored.is_two_sided and ":" not in scored.pairing
    score = dates.score_like_a_time(masked(typed.text)) if may_be_time and typed else None
    if score and not desk.event().has_colon_scores:
        doubt = f"{score} looks like a time of day."
        if desk.is_terminal:
            yield from desk.insist(f"{doubt} Is it the score?")
        else:
            desk.complain(Styled("Warning: ", "warning"), f"{doubt} It is taken as the score.")
    return meaning


def _with_its_points(desk: Desk, meaning: Meaning, bye: entries.Bye) -> Dialogue[entries.Bye]:
    """Whoever is left over gets a win's points, but someone who asks for a round off seldom does."""
    phase = meaning.competition.playing
    if not (phase and (worth := phase.bye_points)) or phase.is_left_over(bye):
        return bye
    # A bye that cannot be given is refused before its points are asked for.
    desk.tried(meaning.competition.name, [write_entry(bye, meaning.competition.roster)])
    offered = in_words(dict.fromkeys(map(in_halves, worth)), "or")
    ways: dict[str, Number] = {"full": worth.full, "half": worth.draw, "zero": 0, "none": 0}
    for points in worth:
        ways |= dict.fromkeys((in_halves(points), spell(points), spell(points).removeprefix("0"), str(points)), points)

    def accept(answer: str) -> entries.Bye:
        points = next((each for way, each in ways.items() if fold(way) == fold(answer).replace(",", ".")), None)
        if points is None:
            raise Refusal(f'"{shortened(answer)}" is not {offered}.', 'Type one of those, or "full", "half" or "zero".')
        # A full bye is written without its points, since only then does it bring the score of a walkover.
        return bye if points == worth.full else replace(bye, points=points)

    return (yield from desk.until_accepted(f"How many points for {bye.player.name}'s bye: {offered}?", accept))
