"""In the demo a made-up event plays itself, with the wall live."""

import sys
import time
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from drawsheet.desk.desk import Clock
from drawsheet.desk.entering import with_draw
from drawsheet.desk.replies import Styled
from drawsheet.desk.starting.presets import PRESETS, starter
from drawsheet.director.agenda import agenda
from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.engine.placings import champion, placings
from drawsheet.model.match import Match
from drawsheet.model.scorebook import Scorebook
from drawsheet.model.values import Seeding
from drawsheet.terminal import asking, live_wall
from drawsheet.terminal.console import say

_SECONDS_A_STEP = 3.5
_NAMES = (
    "Marta Kowalska", "Daniel Okafor", "Sofia Lindqvist", "Hiroshi Tanaka", "Priya Raman", "Tomás Herrera",
    "Elena Petrova", "Jonas Weber", "Amira Haddad", "Liam O'Connor", "Chloé Dubois", "Kwame Mensah",
    "Nadia Rossi", "Oliver Bennett", "Yusuf Demir", "Clara Novak",
)  # fmt: skip
# There are fewer players where everyone plays often, so that the demo ends in a few minutes.
_PLAYERS = {
    "league": 6, "double-elimination": 8, "chess": 10, "pools": 12, "table-tennis": 8, "football": 8, "festival": 8,
    "darts-league": 4, "ladder": 8, "boxes": 9, "monrad": 8, "cards": 8, "americano": 14, "petanque": 13,
    "team-league": 4, "team-chess": 8,
}  # fmt: skip
_ROUNDS, _CHALLENGES = 4, 12


def play(preset: str, output: Path, clock: Clock, serve: bool, host: str | None, port: int, no_open: bool) -> None:
    with TemporaryDirectory(prefix="drawsheet-", ignore_cleanup_errors=True) as folder:
        night = _Night(Path(folder, "demo.txt"), preset, clock())
        wall = live_wall.LiveWall(night.desk.path, output, night.desk.clock, host, port, tells_warnings=False)
        with wall, suppress(KeyboardInterrupt):
            wall.start(serve, in_browser=not no_open)
            say(f"A made-up event is being written into {night.desk.path}. Ctrl-C stops it and removes the file.")
            time.sleep(_SECONDS_A_STEP)
            while night.step():
                time.sleep(_SECONDS_A_STEP)
            winner = champion(placings(night.desk.event().competitions[0]))
            won = f"{winner.name} is the champion. " if winner else ""
            say(Styled(won, "bold"), "Your own: drawsheet run night.txt")
            while sys.stdout.isatty():
                time.sleep(_SECONDS_A_STEP)


class _Night:
    """The made-up event's clock runs fast, so that the matches seem to take as long as real ones."""

    def __init__(self, path: Path, preset: str, now: datetime) -> None:
        self._now, self._lots = now, Random(f"{preset} {now}")
        self.desk = asking.desk_for(path, lambda: self._now)
        settings = ["Message: A made-up event. To run your own: drawsheet run night.txt", "Rotate: 8"]
        settings.append(f"{PRESETS[preset].played_on or 'Tables'}: 4")
        settings += [f"Rounds: {_ROUNDS}"] if "Total:" in PRESETS[preset].settings else []
        settings += ["Starts: none"] if "Starts:" in PRESETS[preset].settings else []
        names = [name.split()[0] if preset == "classic" else name for name in _NAMES[: _PLAYERS.get(preset)]]
        *heading, _ = starter(preset, now.date(), "Riverside Open").splitlines()
        self.desk.create("\n".join([*heading, *settings, "Players:", *names, ""]))

    def step(self) -> bool:
        """Write what an organiser would write next, and say whether there was anything to write."""
        event = self.desk.event()
        rulings = [f"ruling {', '.join(each.name for each in tie)}" for tie in event.competitions[0].undecided()]
        lines = self._calls(event) or self._result(event) or rulings[:1] or self._more(event.competitions[0])
        if lines:
            self.desk.write(None, with_draw(self.desk, lines))
        for line in lines:
            say(f"{self._now:%H:%M} {line}")
        return bool(lines)

    def _calls(self, event: Event) -> list[str]:
        items = [item for item in agenda(event, self._now) if item.lines and not item.needs_thought]
        starts = [item for item in items if item.proposals[0].table]
        return [line for item in starts[:1] or items for line in item.lines]

    def _more(self, competition: Competition) -> list[str]:
        """Keep an open-ended event going with a challenge, or "close" it once it has had enough."""
        if (phase := competition.playing) and phase.scorebook:
            return self._figures(phase.scorebook)
        if competition.closed_at or not (competition.playing and competition.playing.is_open_ended):
            return []
        if competition.is_due_to_close or len(competition.matches) >= _CHALLENGES:
            return ["close"]
        order = [row.player.name for row in placings(competition)]
        rung = self._lots.randrange(2, len(order))
        return [f"pair {order[rung]} v {order[rung - self._lots.randint(1, 2)]}"]

    def _figures(self, book: Scorebook) -> list[str]:
        """Hand in half of a round at a time."""
        number = book.round_on(())
        lacking = book.lacking(number, ())[: (len(book.cards) + 1) // 2]
        figures = ", ".join(f"{player.name} {self._lots.randint(3, 9)}" for player in lacking)
        return [f"score round {number}: {figures}"] if lacking else []

    def _result(self, event: Event) -> list[str]:
        if not event.floor.running:
            return []
        competition, match = self._lots.choice(event.floor.running[:2])
        self._now += timedelta(minutes=self._lots.randint(14, 24) // len(event.floor.running))
        return [f"{match.id} {self._score(competition, match)}"]

    def _score(self, competition: Competition, match: Match) -> str:
        phase, lots = competition.phase_of(match), self._lots
        if not match.is_two_sided:
            return ", ".join(f"{player.name} {lots.uniform(52, 59):.2f}" for player in match.players)
        by_seed = competition.settings.seeding is not Seeding.RANDOM
        winner = min(match.players, key=lambda each: by_seed * phase.seeds[each] + lots.gauss(0, 5))
        length, best_of = phase.distance(match)
        scores: list[tuple[int, ...]]
        if phase.total:
            lost = lots.randrange(phase.total // 4, phase.total // 2)
            scores = [(phase.total - lost, lost)]
        elif best_of and not length:
            scores = [(best_of // 2 + 1, lots.randint(0, best_of // 2))]
        elif best_of:
            needed = best_of // 2 + 1
            games = [True] * (needed - 1) + [False] * lots.randrange(needed)
            scores = [(11, lots.randint(3, 9))[:: 1 if won else -1] for won in [*lots.sample(games, len(games)), True]]
        elif phase.bye_points:
            scores = [(1, 0)]
        else:
            scores = [(length or 3, lots.randrange(length or 3))]
        sets = (each if winner in match.sides[0].players else each[::-1] for each in scores)
        return " ".join([match.sides[0].name, *(f"{one}-{other}" for one, other in sets), match.sides[1].name])
