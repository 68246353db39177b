"""A file is kept within the limit of matches by counting them, without laying any out."""

from drawsheet.engine.applying.finding import is_new_pairing
from drawsheet.engine.competition import Competition
from drawsheet.model import limits
from drawsheet.model.entries import Add, Entry, Pair, Result, Start
from drawsheet.model.problems import Refusal


class MatchLimit:
    def __init__(self) -> None:
        self._counts: dict[Competition, int] = {}
        self._total = 0
        self.paired = 0
        """The file's own lines have paired this many matches."""

    def check(self, competition: Competition, count: int, with_what: str) -> None:
        """Refuse a change that would bring the competition to `count` matches, if that passes the limit."""
        others = self._total - self._counts.get(competition, 0)
        if others + count > limits.MATCHES and count > competition.most_matches():
            raise Refusal(
                f"With {with_what} the file would pass the limit of {limits.MATCHES:,} matches.",
                "Choose a format with fewer matches, or move some competitions to a file of their own.",
            )

    def check_entry(self, competition: Competition, entry: Entry) -> None:
        """A ladder or a social has as many matches as its players care to play, so those are counted one by one."""
        if isinstance(entry, Add):
            self.check(competition, competition.most_matches(more_players=1), "one more player")
        if self.paired < limits.MATCHES or not isinstance(entry, Result | Start | Pair):
            return
        if isinstance(entry, Pair) or is_new_pairing(competition, entry.match):
            raise Refusal(
                f"With one more match the file would pass the limit of {limits.MATCHES:,}.",
                'Write "close", and carry on in a new file: drawsheet new FILE --after THIS-FILE',
            )

    def count(self, competition: Competition, count: int) -> None:
        """Note how many matches the competition has, once a change is made."""
        self._total += count - self._counts.get(competition, 0)
        self._counts[competition] = count
