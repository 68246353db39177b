"""Tells from its heading what each column of a spreadsheet or a sign-up form holds.

The results file knows far fewer headings: a new one there could change what an old file means.
"""

import re
from collections.abc import Sequence

from drawsheet.model.text import fold, without_accents

# These are English, French, German and Spanish, without accents or small words. The first that is present is taken.
_HEADINGS = {
    "full name": "full name, fullname, first last name, first name last name, first name surname, name surname, "
    "player, nom complet, nom prenom, prenom nom, joueur, joueuse, vollstandiger name, vor nachname, "
    "vorname nachname, name vorname, spieler, spielerin, spielername, nombre completo, nombre apellidos, "
    "nombre apellido, apellidos nombre, jugador, jugadora, jugadores, entrant, competitor",
    "name": "name, nom, nombre",
    # These may as well head a status or a count, so any plainer heading goes before them.
    "person": "participant, attendee, teilnehmer, participante, person, personne, persona, member, "
    "swimmer, athlete, runner, golfer, racer, driver, helm, skipper, boat",
    "team": "team, pair, equipe, paire, mannschaft, mannschaftsname, teamname, equipo, pareja",
    "first name": "first name, firstname, first, given name, forename, prenom, vorname, nombre pila",
    "last name": "last name, lastname, last, surname, family name, nom famille, nachname, familienname, apellido, "
    "apellidos, primer apellido",
    "second surname": "segundo apellido",
    "one of pair": "player 1, joueur 1, spieler 1, jugador 1",
    "other of pair": "player 2, joueur 2, spieler 2, jugador 2",
    "club": "club, verein, vereinsname, klub, club team, team club, club school, school club, affiliation, "
    "association, school, ecole, schule, colegio, escuela, school house, house",
    "rating": "rating, elo, elo rating, fide rating, rtg, cote, classement elo, classement, wertung, wertungszahl, "
    "spielstarke, dwz, ttr, qttr, q ttr, dupr, utr, fargo, fargo rate, fargorate, ntrp, wtn, glicko, "
    "puntuacion, valoracion, grade, niveau, nivel, "
    "ranglistenpunkte, points classement, puntos ranking",
    "seed": "seed, seeding, seed no, seed number, setzplatz, setzung, tete serie, cabeza serie",
    "no": "no, start number, start no, bib, dossard, startnummer, dorsal, car number, carnumber, sail number, sail no",
    "alias": "alias, aliases, aliase, aliasnamen, also known as, aka, autres noms, autre nom, "
    "andere namen, otros nombres",
    "category": "category, categories, age category, prize category, age group, categorie, categorie age, kategorie, "
    "kategorien, altersklasse, categoria, categoria edad",
    "home": "ground, venue, pub, terrain, spielort, spielstatte, campo",
    "handicap": "handicap, handicap index, playing handicap, hcp, hcap, h cap, hdcp, vorgabe",
    "id": "fide id, fideid, id fide, fide no, fide number, fide nr, fide code, code fide, fide id number",
    "title": "title, fide title, titel, titre, titulo",
    "fed": "fed, federation, fide federation, federacion",
    "sex": "sex, gender, sexe, geschlecht, sexo",
}
_KNOWN = {
    heading: (column, rank) for column, all_ in _HEADINGS.items() for rank, heading in enumerate(all_.split(", "))
}
_SMALL_WORDS = frozenset(
    "what whats which is are s your you the of and or please enter current home do play for belong to if any known "
    "optional quel est votre ton de du d l et dein deine ihr ihre des und cual es tu su del y".split()
)
_NAME_OF = re.compile(r"^(?:player|participant|attendee|member) (?=.)|^(?:name|nom|nombre) | (?:name|nom)$")
# Every federation puts its own name to its rating. A partner's rating or a performance is not the player's.
_RATING = re.compile(
    r"(?!.*\b(?:partner|opponent|performance|average|avg|previous|old)\b)"
    r"(?:(?:\w+ ){0,2}(?:rating|elo|rtg|dwz|ttr|(?:ranking|rating|rank) (?:points|pts))|(?:ecf|bcf|chess) grade"
    r"|(?:rating|elo) (?:fide|ecf|uscf|national|standard|rapid|blitz))"
)
NAMES = (
    "full name", "name", "first name", "last name", "second surname", "person", "team", "one of pair", "other of pair",
)  # fmt: skip
COLUMNS = (*NAMES, *(column for column in _HEADINGS if column not in NAMES))
# Only a list for a chess report needs these, and on any other form a title is "Mr" or "Dr".
_BESIDE_AN_ID = ("title", "fed", "sex")
# "Race" is left out, because on many forms it asks for something private.
_OF_RACES = ("event", "events")
_ABOUT_COMING = re.compile(
    r"\b(?:coming|come|attend(?:ing|ance)?|rsvp|playing|can you play|will you play|make it|available|availability"
    r"|taking part|take part|joining|participating|present|presente|presence|venez|viens|participez|participation"
    r"|kommst|kommen|teilnahme|teil|dabei|vienes|asistencia|asistiras)\b"
)


def columns_of(headings: Sequence[str]) -> dict[str, int]:
    """Give the index of each column that will be used, by what it holds."""
    found = sorted((known[1], index, known[0]) for index, each in enumerate(headings) if (known := _meaning(each)))
    columns = {column: index for _, index, column in reversed(found)}
    if "id" not in columns:
        columns = {column: index for column, index in columns.items() if column not in _BESIDE_AN_ID}
    if "name" in columns and len(columns.keys() & {"first name", "last name"}) == 1:
        # "Name" beside "Vorname" is the surname, and "Nombre" beside "Apellidos" the first name.
        columns["last name" if "first name" in columns else "first name"] = columns.pop("name")
    choices = [
        ("one of pair", "other of pair"), ("full name",), ("first name", "last name", "second surname"),
        ("first name", "last name"), ("name",), ("person",), ("team",), ("first name",), ("last name",),
    ]  # fmt: skip
    used = next((choice for choice in choices if all(column in columns for column in choice)), ())
    return {column: index for column, index in columns.items() if column in used or column not in NAMES}


def team_column(headings: Sequence[str]) -> int | None:
    return next(
        (index for index, each in enumerate(headings) if (known := _meaning(each)) and known[0] == "team"), None
    )


def race_column(headings: Sequence[str]) -> int | None:
    return next((index for index, each in enumerate(headings) if fold(each) in _OF_RACES), None)


def coming_columns(headings: Sequence[str]) -> list[int]:
    """Find the columns that may ask whether someone is coming. They may as well be about the dinner afterwards."""
    return [index for index, each in enumerate(headings) if _ABOUT_COMING.search(without_accents(fold(each)))]


def _meaning(heading: str) -> tuple[str, int] | None:
    """Give the column that a heading stands for, and its rank among the headings of that column."""
    if len(heading) > 200:
        return None
    text = without_accents(fold(re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", heading)))
    for version in (text, re.sub(r"[(\[].*", "", text)):
        words = " ".join(word for word in re.findall(r"[^\W_]+", version) if word not in _SMALL_WORDS)
        if words == "house name":
            # This is part of an address, where "House" alone is a school's.
            return None
        for spelling in (words, _NAME_OF.sub("", words, 1)):
            if known := _KNOWN.get(spelling) or _KNOWN.get(spelling.removesuffix("s")):
                return known
        if _RATING.fullmatch(words):
            return "rating", len(_KNOWN)
    return None
