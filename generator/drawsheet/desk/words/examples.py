"""Advice shows how a result is typed. What one looks like depends on the sport."""

from drawsheet.engine.competition import Competition

_FIGURES = {
    "round": 'a name and its figure, like "ana 7"',
    "hole": 'a name and the strokes at each hole, like "ana 4 5 4"',
    "race": 'the finishing order, like "tern, skua, 1234"',
}


def a_result(competition: Competition) -> str:
    """Give the words that follow "Type", like 'a result like "dee 3-1 eve"'."""
    if competition.playing and (book := competition.playing.scorebook):
        return _FIGURES[book.word]
    match = next((each for each in competition.matches if each.is_playable), None)
    if match and not match.is_two_sided:
        return f'"{match.id}" and its {len(match.sides)} figures{", lane by lane" if match.lanes else ""}'
    if match and competition.settings.rubbers:
        return f'"card {match.id}" for its score card'
    return 'a result like "dee 3-1 eve"'
