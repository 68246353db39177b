"""The card of a match or a player has offers, each of which is a line that could have been typed."""

import re
from dataclasses import replace
from typing import NamedTuple

from drawsheet.desk.calling import on_table
from drawsheet.desk.menu import with_dash
from drawsheet.engine.competition import Competition
from drawsheet.journal.grammar.shapes import MATCH_NUMBER
from drawsheet.model.match import Empty, Match
from drawsheet.model.outcome import Duel, Ending, Finishes, Outcome
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player, Side, together
from drawsheet.model.text import plain, quote
from drawsheet.model.values import when_of
from drawsheet.reports.words import distance_in_words, one_of_round, result_in_words
from drawsheet.terminal.screen.snapshot import Snapshot
from drawsheet.terminal.screen.targets import BeginLine, GoBack, OpenMatch, OpenPlayer, OpenTab, Target, TypeLine

_SCORE = re.compile(r"[(\[]?[\d./½]+(?: ?[-:]| [\d½])")
_SET = re.compile(r"([0-9]{1,6}) ?[-:] ?([0-9]{1,6})")
_ASKS = {
    Ending.PLAYED: "Who won?",
    Ending.WALKOVER: "Who gets the walkover?",
    Ending.RETIRED: "Who won, when the other retired?",
}


class Offer(NamedTuple):
    label: str
    target: Target | None
    note: str = ""
    is_on: bool = False


class DeskCard(NamedTuple):
    subject: OpenMatch | OpenPlayer
    title: list[str]
    words: str
    names: list[Offer]
    """The names are drawn as large boxes, and the buttons below them."""
    buttons: list[Offer]
    hint: str
    stamp: object
    """If this changes under an open card, its offers no longer mean what they did."""
    by_score: TypeLine | None = None
    """This line is entered when a score is typed and no name is chosen."""

    @property
    def offers(self) -> list[Offer]:
        return [*self.names, *self.buttons]

    def with_score(self, line: TypeLine, score: str) -> TypeLine:
        """Add a typed score to a line. The winner's score may come first, or the two may stand as the names do."""
        score = with_dash(score.strip())
        leads = [int(second) - int(first) for first, second in _SET.findall(plain(score).partition(",")[0])]
        is_right_ahead = sum(each > 0 for each in leads) > sum(each < 0 for each in leads)
        if self.by_score and is_right_ahead and line == self.names[1].target:
            line = self.by_score
        return replace(line, text=f"{line.text} {score}".strip() + (line.after_score or ""), after_score=None)


_BACK = Offer("Back", GoBack())


def is_score(text: str) -> bool:
    return "\n" not in text and bool(_SCORE.match(plain(text).strip()))


def match_named(snapshot: Snapshot, text: str) -> OpenMatch | None:
    """Find the match that "t6" or "M20" means when it is typed by itself."""
    try:
        competition, text = on_table(snapshot.event, text) or (snapshot.using, text)
    except Refusal:
        return None
    found = MATCH_NUMBER.fullmatch(text.strip())
    return OpenMatch(competition.name, int(found[1])) if found and competition.match(int(found[1])) else None


def card_for(snapshot: Snapshot, subject: OpenMatch | OpenPlayer) -> DeskCard | None:
    if not (competition := snapshot.event.competition(subject.competition)):
        return None
    if isinstance(subject, OpenPlayer):
        player = competition.roster.named(subject.name)
        return _of_player(snapshot, subject, competition, player) if player else None
    match = competition.match(subject.number)
    return _MatchOffers(snapshot, subject, competition, match).card() if match else None


def _spelt(side: Side) -> str:
    return together(quote(player.name) for player in side.players)


class _MatchOffers:
    def __init__(self, snapshot: Snapshot, subject: OpenMatch, competition: Competition, match: Match) -> None:
        self._snapshot, self._subject, self._competition, self._match = snapshot, subject, competition, match
        self._head = f"correct {match.id}" if match.outcome else match.id

    def card(self) -> DeskCard:
        match, competition = self._match, self._competition
        title = [match.id, competition.name if self._snapshot.is_several else ""]
        title += [one_of_round(competition.round_name(match)), distance_in_words(competition.distance(match))]
        title += [match.where if match.is_playable else ""]
        stamp = (match.pairing, match.outcome, match.state)
        card = DeskCard(self._subject, [each for each in title if each], "", [], [_BACK], "Esc goes back.", stamp)
        if not (match.is_playable or match.outcome):
            names = [Offer(match.label(index), None) for index in range(len(match.seats))]
            words = "Its players are not known yet." if match.is_to_come else "This match is not played."
            return card._replace(words=words, names=names)
        if match.is_two_sided:
            card = self._of_duel(card)
        else:
            card = self._of_a_table(card) if self._takes(Finishes(None, ())) else self._of_heat(card)
        if match.outcome:
            card = card._replace(words=f"{result_in_words(match.sides, match.outcome)}. To correct it: {card.words}")
        if competition.settings.rubbers and match.is_two_sided:
            card = card._replace(buttons=[Offer("Score card", self._line(f"card {match.id}")), *card.buttons])
        return card._replace(buttons=[*card.buttons, *self._about_its_table(), _BACK])

    def _line(self, text: str, after_score: str | None = None, answer: str = "") -> TypeLine:
        return TypeLine(text, self._competition.name if self._snapshot.is_several else None, after_score, answer)

    def _of_duel(self, card: DeskCard) -> DeskCard:
        ending, sides = self._subject.ending, self._match.sides
        mark, (first, second) = f", {ending.value}" if ending.value else "", map(_spelt, sides)
        names = [
            Offer(side.name, self._line(f"{self._head} {one} beat {other}", mark), _clubs(side))
            for side, one, other in zip(sides, (first, second), (second, first), strict=True)
        ]
        buttons = (
            [Offer("Draw", self._line(f"{self._head} {first} drew {second}", ""))] if self._takes(Duel(None)) else []
        )
        for each in (Ending.WALKOVER, Ending.RETIRED):
            switched = replace(self._subject, ending=Ending.PLAYED if each is ending else each)
            buttons.append(Offer(each.value.capitalize(), switched, is_on=each is ending))
        hint = "Click the winner, or ← or → and Enter. Type the score first, if you have it."
        by_score = self._line(f"{self._head} {first} v {second}", "") if ending is Ending.PLAYED else None
        return card._replace(words=_ASKS[ending], names=names, buttons=buttons, hint=hint, by_score=by_score)

    def _takes(self, outcome: Outcome) -> bool:
        try:
            self._competition.phase_of(self._match).accept(self._match, self._match.which, outcome)
        except Refusal:
            return False
        return True

    def _of_a_table(self, card: DeskCard) -> DeskCard:
        """A heat that is played for points needs only its winner."""
        names = [Offer(side.name, self._line(f"{self._head} winner {_spelt(side)}")) for side in self._match.sides]
        buttons = [Offer("Draw", self._line(f"{self._head} drawn")), self._scores()]
        return card._replace(words=_ASKS[Ending.PLAYED], names=names, buttons=buttons, hint="Click the winner.")

    def _scores(self) -> Offer:
        return Offer("Scores", self._line("3" if self._match.outcome else "2", answer=self._match.id))

    def _of_heat(self, card: DeskCard) -> DeskCard:
        order, seats, names = self._subject.order, self._match.seats, []
        for index, seat in enumerate(seats):
            if isinstance(seat, Empty):
                continue
            placed = tuple(each for each in order if each != index) if index in order else (*order, index)
            target: Target = replace(self._subject, order=placed)
            if len(placed) == len(self._match.sides):
                sides = (side for each in placed if not isinstance(side := seats[each], Empty))
                target = self._line(f"{self._head} order {', '.join(map(_spelt, sides))}")
            label = (
                f"{order.index(index) + 1}. {seat.name}" if index in order else self._match.in_lane(index, seat.name)
            )
            names.append(Offer(label, target, is_on=index in order))
        hint = "Click the names from first to last, or type their figures as the names stand."
        by_score = self._line(self._head, "")
        return card._replace(
            words="In which order?", names=names, buttons=[self._scores()], hint=hint, by_score=by_score
        )

    def _about_its_table(self) -> list[Offer]:
        match, floor = self._match, self._snapshot.event.floor
        named = f"{match.id} {' v '.join(map(_spelt, match.in_short.sides))}".strip()
        cancel = self._line(f"cancel {named}")
        if match.outcome:
            return [Offer("Cancel result", cancel)]
        if match.started:
            move = Offer("Move", BeginLine(f"move {match.id}, {floor.word} ", self._competition.name))
            return [move, Offer("Cancel start", cancel)]
        return [
            Offer("Start", self._line(f"start {named}")),
            *([Offer("Cancel pairing", cancel)] if match.paired else []),
        ]


def _clubs(side: Side) -> str:
    return together(dict.fromkeys(player.club for player in side.players if player.club))


def _of_player(snapshot: Snapshot, subject: OpenPlayer, competition: Competition, player: Player) -> DeskCard:
    def offer(label: str, word: str) -> Offer:
        return Offer(label, TypeLine(f"{word} {quote(player.name)}", competition.name if snapshot.is_several else None))

    coming, phase = snapshot.coming[player].match, competition.playing
    words = f"Next: {snapshot.coming_in_words(player)}." if coming else "No match to come."
    if phase and phase.scorebook:
        words = f"So far: {snapshot.coming_in_words(player)}."
    if player in competition.attendance.withdrawn:
        words, buttons = "Withdrawn.", [offer("Reinstate", "reinstate")]
    elif phase and player in competition.attendance.absent and phase.is_absent(player, when_of(snapshot.now)):
        words, buttons = f"Absent. {words}", [offer("Is back", "return"), offer("Withdraw", "withdraw")]
    else:
        buttons = [offer("Absent", "absent"), offer("Withdraw", "withdraw")]
    buttons += [Offer(f"Open {coming.id}", OpenMatch(competition.name, coming.number))] if coming else []
    buttons += [Offer("History", OpenTab("history", player.name)), _BACK]
    title = [player.name, player.club or "", competition.name if snapshot.is_several else ""]
    hint = "Click a button, or ← or → and Enter. An absent player's matches wait."
    return DeskCard(subject, [each for each in title if each], words, [], buttons, hint, None)
