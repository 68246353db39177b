import re
from datetime import datetime
from fractions import Fraction

import pytest

from drawsheet.engine.replay import replay
from drawsheet.journal.settings.looks import LANGUAGES
from drawsheet.pages.render import render
from drawsheet.reports.language import money, ngettext, ordinal, speaking
from drawsheet.reports.words import finish_in_words
from helpers import read, run, write
from phrases import phrases, translations

OTHERS = [each for each in LANGUAGES if each != "en"]


def fields(texts):
    return set(re.findall(r"{(\w+)", texts if isinstance(texts, str) else " ".join(texts)))


def words_on(text):
    page = render(replay(text, "night"), datetime(2026, 3, 13, 20, 44)).files["index.html"]
    return re.sub(r"\s+", " ", re.sub(r"(?s)<(script|style).*?</\1>|<[^>]*>", " ", page))


@pytest.mark.parametrize("language", OTHERS)
def test_a_catalogue_has_every_phrase_and_no_other_with_the_same_fields(language):
    known = translations(language)
    assert set(known) == set(phrases())
    assert [phrase for phrase, text in known.items() if not all([text, *text]) or fields(text) != fields(phrase)] == []


@pytest.mark.parametrize(
    ("language", "places", "wins"),
    [
        ("en", "1st 2nd 3rd 11th 21st 112th", "0 wins, 1 win, 2 wins"),
        ("fr", "1er 2e 3e 11e 21e 112e", "0 victoire, 1 victoire, 2 victoires"),
        ("de", "1. 2. 3. 11. 21. 112.", "0 Siege, 1 Sieg, 2 Siege"),
        ("es", "1.º 2.º 3.º 11.º 21.º 112.º", "0 victorias, 1 victoria, 2 victorias"),
    ],
)
def test_ordinals_and_plurals(language, places, wins):
    with speaking(language):
        assert " ".join(map(ordinal, (1, 2, 3, 11, 21, 112))) == places
        assert ", ".join(ngettext("{count} win", "{count} wins", count) for count in range(3)) == wins


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("fr", ["vendredi 13 mars 2026", "Gagnants, demi-finales", "Vainqueur de M2", "Terrain 1"]),
        ("de", ["Freitag, 13. März 2026", "Gewinnerseite, Halbfinale", "Sieger aus M2", "Feld 1"]),
        ("es", ["viernes, 13 de marzo de 2026", "Ganadores, semifinales", "Ganador de M2", "Campo 1"]),
    ],
)
def test_the_wall_speaks_the_files_language_and_leaves_names_alone(language, expected):
    shown = words_on(
        f"Language: {language}\nDate: 2026-03-13\nFormat: double elimination\nPitches: 2\n"
        'Players: Ana, "Final", "{round}", "Standings"\nstart M1, pitch 1\n'
    )
    assert [each for each in [*expected, " Final ", "{round}", "Standings"] if each not in shown] == []
    assert re.findall("Winner|Loser|Round|playing|Made at", shown) == []


def test_sheets_and_csv_headings_follow_and_the_terminal_does_not():
    write("Language: de\nPlayers: Ana, Bo, Cy, Dee\n")
    run("sheet", "night.txt")
    assert "Paarungen · Freitag, 13. März 2026" in read("output/sheet.html")
    assert run("standings", "night.txt", "--csv").out.startswith("\ufeffWettbewerb,Abschnitt,Platz,Spieler,")
    assert "Semi-finals" in run("show", "night.txt").out


@pytest.mark.parametrize(
    ("language", "amounts", "marks"),
    [
        ("en", ["€12.50", "12.50 CHF", "12.50"], ["1:02.35", "dnf", "dq"]),
        ("fr", ["12,50 €", "12,50 CHF", "12,50"], ["1:02,35", "abandon", "disq."]),
        ("de", ["12,50 €", "12,50 CHF", "12,50"], ["1:02,35", "aufg.", "disq."]),
        ("es", ["12,50 €", "12,50 CHF", "12,50"], ["1:02,35", "ret.", "desc."]),
    ],
)
def test_money_and_heat_marks(language, amounts, marks):
    with speaking(language):
        assert [money(Fraction(25, 2), currency) for currency in ("€", "CHF", "")] == amounts
        assert [finish_in_words(text) for text in ("1:02.35", "dnf", "dq")] == marks


def test_the_season_page_writes_its_numbers_as_the_language_does():
    write("Language: de\nDate: 2026-03-06\nPlayers: Ana, Bo, Cy, Dee\nM1 1-0\nM2 1-0\nM3 1-0\nclose\n")
    assert run("season", "night.txt", "-o", "site").status == 0
    shown = re.sub(r"(?s)<style.*?</style>|<[^>]*>", "", read("site/season.html"))
    assert (re.findall(r"\d\.\d", shown), len(re.findall(r"\d,5", shown))) == ([], 6)
    assert '"col">Bester Platz<' in read("site/season.html")


def test_a_german_tie_is_not_taken_for_in_a_moment():
    level = "Format: pools then knockout\nPools: 1\nQualify: 2\nPlayers: Ed, Fy, Gi\nM1 1-1\nM2 1-1\nM3 1-1\n"
    assert " Gleichstand " in words_on("Language: de\n" + level)
