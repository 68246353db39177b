"""An `edit` changes a name, a club or a rating wherever that person stands, alone or in a pair."""

from dataclasses import replace

from drawsheet.engine.event import Event
from drawsheet.model.entries import Edit
from drawsheet.model.problems import Refusal
from drawsheet.model.sides import Player, people_in, together
from drawsheet.model.text import fold


def edit(event: Event, entry: Edit) -> None:
    old, new = entry.person or entry.player.name, entry.new
    names = _new_names(old, new.name)
    everyone = [(competition, player) for competition in event.competitions for player in competition.roster]
    if new.rating is not None and entry.person and not any(fold(player.name) == fold(old) for _, player in everyone):
        raise _one_rating(entry.player)
    changes = [
        (competition, player, names.get(fold(player.name)) or _renamed(player, names))
        for competition, player in everyone
        if any(map(player.includes, names))
    ]
    for competition, player, name in changes:
        if (twin := competition.roster.named(name)) and twin is not player:
            raise Refusal(f"{twin.name} is already in {competition.name}.", "Choose a name that tells them apart.")
    event.squads.check_rename(names)
    _check_told_apart(event, names)
    teams = {player: tuple(player.people) for _, player, _ in changes}
    event.floor.follow_names([(competition, player) for competition, player, _ in changes], names)
    for _, player, name in changes:
        player.aliases += (player.name,) if fold(player.name) != fold(name) else ()
        if name == new.name:
            player.aliases, player.details = player.aliases + new.aliases, {**player.details, **new.details}
            player.club, player.start_number = new.club or player.club, new.start_number or player.start_number
            player.rating = player.rating if new.rating is None else new.rating
        elif player.includes(old):
            player.club = _clubs(player, old, new.club) if new.club else player.club
            player.aliases += tuple(_in_pair(player, old, alias) for alias in new.aliases)
        player.name, player.marked_name = name, ""
    for before, now in names.items():
        event.people.rename(before, now)
    event.rota.rename(names)
    event.squads.rename(names)
    for competition, _, _ in changes:
        competition.renamed()
    event.squads.follow(teams)


def check_team_name(event: Event, name: str) -> None:
    if event.squads.members.named(name):
        raise Refusal(f"{name} is in a squad.", "Choose a name that tells the team from the person.")


def _check_told_apart(event: Event, names: dict[str, str]) -> None:
    """A rubber's line must tell a team from a squad's member, and a duty one named referee from another."""
    members, referees = event.squads.members, event.rota.roster
    entered = [each.roster for each in event.competitions]
    teams = [each.roster for each in event.competitions if each.settings.rubbers]
    for old, new in names.items():
        if old == fold(new):
            continue
        if members.named(old) and any(each.named(new) for each in teams):
            raise Refusal(f"{new} is the name of a team.", "Add an initial or a surname to the person's.")
        if any(each.named(old) for each in teams):
            check_team_name(event, new)
        if referees.named(old) and referees.named(new) and not any(each.named(old) for each in entered):
            raise Refusal(f"{new} is a referee already.", "Choose a name that tells them apart.")


def with_partner(pair: Player, person: str, new: Player) -> Player:
    """Give the pair with someone else in place of one of its people."""
    if new.rating is not None:
        raise _one_rating(pair)
    club = _clubs(pair, person, new.club) if new.club else pair.club
    name = _renamed(pair, {fold(person): new.name})
    # The partner who stays keeps their earlier spellings, and those of the one who leaves must not pass on.
    seat = _seat_in(pair, person)
    stayed = (people for people in map(people_in, pair.aliases) if len(people) == len(pair.people))
    aliases = [together([*people[:seat], new.name, *people[seat + 1 :]]) for people in stayed]
    aliases += (_in_pair(pair, person, alias) for alias in new.aliases)
    kept = tuple(each for each in dict.fromkeys(aliases) if each != name)
    return replace(pair, name=name, club=club, start_number=new.start_number or pair.start_number, aliases=kept)


def _seat_in(pair: Player, person: str) -> int:
    return [each.key for each in pair.people].index(fold(person))


def _in_pair(pair: Player, person: str, alias: str) -> str:
    """Give the pair's name with an earlier spelling of one of its people, which says whose spelling it is."""
    return together(alias if fold(each) == fold(person) else each for each in people_in(pair.name))


def _new_names(old: str, new: str) -> dict[str, str]:
    """Give the new name for each folded old one. A pair's people come first, and then the whole."""
    were, are = people_in(fold(old)), people_in(new)
    gone, come = [each for each in were if each not in map(fold, are)], [each for each in are if fold(each) not in were]
    return (dict(zip(gone, come, strict=True)) if len(were) == len(are) and len(gone) == len(come) else {}) | {
        fold(old): new
    }


def _renamed(player: Player, names: dict[str, str]) -> str:
    people = [names.get(fold(each), each) for each in people_in(player.name)]
    if len(set(map(fold, people))) < len(player.people):
        raise Refusal(f"{player.name} would be one person twice.", "Choose a name that tells them apart.")
    return together(people)


def _clubs(pair: Player, person: str, club: str) -> str:
    clubs = people_in(pair.club) if pair.club else [club]
    clubs = clubs if len(clubs) == len(pair.people) else [together(clubs)] * len(pair.people)
    clubs[_seat_in(pair, person)] = club
    return together(dict.fromkeys(clubs))


def _one_rating(pair: Player) -> Refusal:
    return Refusal(
        f"{pair.name} is rated as a pair.", f'Leave the rating out, then write "edit {pair.name}: {pair.name}; RATING".'
    )
