"""Some problems come from how a competition stands at the end of the file, rather than from one line."""

from collections.abc import Container, Iterator
from itertools import pairwise

from drawsheet.engine.applying import figures
from drawsheet.engine.averages import LEAST_MATCHES
from drawsheet.engine.competition import Competition
from drawsheet.engine.phase_lines import aims
from drawsheet.formats import FORMATS
from drawsheet.formats.contract import Phase
from drawsheet.formats.options import HOME_AND_AWAY, KEPT_APART
from drawsheet.formats.terms import Fault
from drawsheet.journal.names.doubts import in_doubt
from drawsheet.model.line import Line
from drawsheet.model.outcome import spell
from drawsheet.model.people import Person
from drawsheet.model.problems import Problem, Refusal
from drawsheet.model.sides import Player
from drawsheet.model.text import in_words, is_letters

_ABOUT_GOING_ON = ("Qualify", "Extra qualifiers")
_LEAST_ELO = 100


def problems(competition: Competition, defaults: Container[Line]) -> Iterator[Problem]:
    """Check a competition. `defaults` are the settings above the first section, which it need not use."""
    if len(competition.roster) < 2 and not competition.settings.players_from:
        yield competition.heading.warning(
            "There are fewer than two players, so there is nothing to play yet.",
            'List the names, one to a line, under "Players:".',
        )
    yield from _late_corrections(competition)
    yield from figures.late_corrections(competition)
    yield from _idle_settings(competition, defaults)
    yield from _unpaid_prizes(competition, defaults)
    yield from _in_the_list(competition)
    if competition.other_leg and not any(each.option is HOME_AND_AWAY for each, _ in competition.phase_lines.lines):
        yield competition.other_leg
    yield from _doubtful_names(competition)
    yield from _ratings_not_used(competition)
    yield from _in_the_phases(competition)
    yield from in_later_phases(competition)
    yield from _not_as_drawn(competition)
    yield from _stand_ins(competition)


def unknown_names(competitions: list[Competition]) -> Iterator[Problem]:
    """Warn of unknown names under "Keep apart". A line above the first section may name players of any section."""
    found: dict[tuple[Line, str], bool] = {}
    for competition in competitions:
        for setting, line in competition.phase_lines.lines:
            for name in setting.value[0] if setting.option is KEPT_APART and isinstance(setting.value, tuple) else ():
                is_known = len(competition.roster.find(name).players) == 1 or any(
                    name in phase.named_apart for phase in competition.reached
                )
                found[line, name] = is_known or found.get((line, name), False)
    for line, name in (key for key, is_known in found.items() if not is_known):
        yield line.warning(
            f"{name} is kept apart from nobody, because that is not the name of exactly one player.",
            'Check the spelling, or write the full name in "double quotes".',
            name,
        )


def _late_corrections(competition: Competition) -> Iterator[Problem]:
    for match, line in competition.held.items():
        if differing := competition.differing(competition.opened[match.phase - 1]):
            yield line.warning(
                f"The correction of {match.id} changes the table but not who qualified, because the next phase has "
                f"opened. It would have made a difference to {in_words(player.name for player in differing)}.",
                f'Write "keep {match.id}" to accept that.',
            )


def _idle_settings(competition: Competition, defaults: Container[Line]) -> Iterator[Problem]:
    names = competition.settings.format
    played_as = " then ".join(names)
    for setting, line in (each for each in competition.phase_lines.lines if each[1] not in defaults):
        if setting.title == LEAST_MATCHES and competition.settings.rubbers:
            continue
        aimed = {number: FORMATS[name] for number, name in enumerate(names, 1) if setting.aim in aims(number, name)}
        options = {
            number: option
            for number, kind in aimed.items()
            if (option := kind.option(setting.title)) and not (number == len(names) and option.title in _ABOUT_GOING_ON)
            if number > 1 or option.title != "Carry over"
        }
        faults = (fault for number in options for fault in aimed[number].unused(competition.settings_of(number)))
        unused = [fault for fault in faults if fault.at == (setting.option,)]
        if not aimed:
            yield line.warning(
                f'"{line.key}" is aimed at a phase that {played_as} does not have.',
                f'Write "{setting.title}:" by itself, or remove the line.',
            )
        elif unused and len(unused) == len(options):
            yield line.warning(unused[0].cause, unused[0].remedy)
        elif options and not any(aimed[number].heeds(setting.title, setting.value) for number in options):
            remedy = "Choose another value, or remove the line."
            yield line.warning(f'"{line.key}: {line.value}" has no meaning in {played_as}.', remedy)
        elif setting.value and not options:
            yield line.warning(f'"{line.key}" changes nothing in {played_as}.', 'Check "Format", or remove the line.')


def _unpaid_prizes(competition: Competition, defaults: Container[Line]) -> Iterator[Problem]:
    phases = enumerate(competition.settings.format, 1)
    has_table = any(FORMATS[name].has_consolation(competition.settings_of(number)) for number, name in phases)
    prizes = competition.set_at["consolation_prizes"] if competition.settings.consolation_prizes else None
    if prizes and not has_table and prizes not in defaults:
        yield prizes.warning(
            "Consolation prizes are not paid, because no consolation has a table of its own.",
            'They need "Consolation" without "Reconciliation". Or give more places under "Prizes".',
        )


def _in_the_list(competition: Competition) -> Iterator[Problem]:
    """A limit holds from its line on, so it refuses nobody who is listed above it."""
    roster, most, letters = competition.roster, competition.settings.most_players, competition.settings.name_letters
    if most and len(roster) > most:
        yield competition.set_at["most_players"].warning(
            f"There are {len(roster):,} players already, more than the limit of {most:,}.",
            "Move this line above the list, raise it, or remove some names.",
        )
    if letters and (misfits := [each.name for each in roster if not is_letters(each.name, letters)]):
        yield competition.set_at["name_letters"].warning(
            f"A name here has 1 to {letters} letters, which does not hold for {in_words(misfits)}.",
            "Move this line above the list, or change those names.",
        )
    # 1.850 is a real rating in some sports, and 1850 with a thousands mark in some countries.
    if any(each.rating and each.rating >= _LEAST_ELO for each in roster):
        for player in (each for each in roster if each.rating and 1 < each.rating < 10 and each.rating % 1):
            assert player.rating
            yield competition.listed_at[player].warning(
                f"{player.name}'s rating is read as {spell(player.rating)}, while others are in the hundreds or more.",
                f"If it means {spell(1000 * player.rating)}, write it without a point.",
            )


def _doubtful_names(competition: Competition) -> Iterator[Problem]:
    for player, (name, kind) in competition.doubts.items():
        if player.name == name and player in competition.listed_at:
            yield competition.listed_at[player].warning(
                f"{in_doubt(name, kind)}, but counts as a player.",
                'If it is not one, mend the line or put # in front of it. If it is, put "double quotes" around it.',
                name,
            )
    entered_as: dict[Person, Player] = {}
    for player in competition.roster:
        for person, name in player.people.items():
            if person in entered_as and entered_as[person] not in competition.attendance.withdrawn:
                yield competition.listed_at[player].warning(
                    f"{name} is entered twice: in {entered_as[person].name}, and in {player.name}.",
                    "Nobody can play on both sides. If these are two people, add an initial or a surname.",
                    player.name,
                )
            entered_as[person] = player


def _ratings_not_used(competition: Competition) -> Iterator[Problem]:
    if "seeding" in competition.set_at or competition.settings.players_from:
        return
    listed = competition.opened[0].setup.entry.players if competition.has_opened else competition.roster
    rated = [(each.rating, each) for each in listed if each.rating is not None and each in competition.listed_at]
    ratings = [rating for rating, _ in rated]
    # Rankings and handicaps count upwards from the strongest.
    if ratings == sorted(ratings) and max(ratings, default=0) < _LEAST_ELO:
        return
    for (low, above), (high, below) in pairwise(rated):
        if low < high:
            yield competition.listed_at[below].warning(
                f"{below.name} ({spell(high)}) is seeded below {above.name} ({spell(low)}), as listed.",
                'Write "Seeding: rating" above the draw to use the ratings, or "Seeding: listed" to keep this order.',
                below.name,
            )
            return


def in_later_phases(competition: Competition) -> Iterator[Problem]:
    """Warn of what will stop a later phase, while there is still time to mend it."""
    for phase in competition.foreseen():
        for fault in phase.faults():
            if fault.is_error:
                cause = f"The {phase.setup.format} (phase {phase.setup.number}) cannot be played. {fault.cause}"
                yield _line_of(competition, phase, fault).warning(cause, fault.remedy)


def _line_of(competition: Competition, phase: Phase, fault: Fault) -> Line:
    if isinstance(fault.at, Line):
        return fault.at
    lines = competition.phase_lines.setting(fault.at, phase.setup.number, phase.setup.format)
    return max(lines, key=lambda line: line.number, default=competition.set_at.get("format")) or competition.heading


def _in_the_phases(competition: Competition) -> Iterator[Problem]:
    for phase in competition.reached:
        for match in phase.matches:
            other = match.clashes_with
            if match.doubt and (other or match).has_begun and not (other and other.outcome):
                yield match.doubt
        for fault in phase.faults():
            line, refusal = _line_of(competition, phase, fault), Refusal(fault.cause, fault.remedy)
            yield line.error(refusal) if fault.is_error else line.warning(fault.cause, fault.remedy)


def _not_as_drawn(competition: Competition) -> Iterator[Problem]:
    listed_at = competition.listed_at
    for player, number in competition.waiting_list.items():
        joins = competition.settings.format[number - 1 : number]
        if len(competition.opened) < number or not joins:
            no_phase = f'No phase is left for them: write "remove {player.name}".'
            remedy = f"They will join the {joins[0]}." if joins else no_phase
            cause = f"{player.name} is entered, but there is no place for a latecomer now."
            yield listed_at[player].warning(cause, remedy)
    late = {*competition.waiting_list, *(player for phase in competition.opened[1:] for player in phase.seeds)}
    displaced = {player for each in competition.stand_ins for player in each.displaced}
    for phase in competition.opened:
        is_first = phase.setup.number == 1
        for player in (each for each in competition.roster if each not in late) if is_first else phase.seeds:
            if not phase.is_seated(player) and player not in displaced:
                yield (listed_at[player] if is_first else competition.opened_at[phase]).warning(
                    f"{player.name} {'is listed' if is_first else 'qualified'}, but is not in the draw.",
                    f"Give them a seat in the draw{', or take the name out of the list' if is_first else ''}.",
                    player.name,
                )


def _stand_ins(competition: Competition) -> Iterator[Problem]:
    for each in competition.stand_ins:
        is_right_now = each.ranked_by and not set(each.newcomers) & set(competition.differing(each.ranked_by))
        if not (each.is_kept or is_right_now):
            yield each.warning()
