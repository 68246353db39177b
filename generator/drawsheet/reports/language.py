"""The pages, the sheets and the CSV headings may be translated. The terminal always speaks English."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from fractions import Fraction
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from drawsheet.engine.prizes import plain
from drawsheet.journal.dates import MONTHS, WEEKDAYS, date_in_words
from drawsheet.model.phrases import Phrase, nth

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("languages")

_spoken = ContextVar("language", default=ENGLISH)
spoken = _spoken.get


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Set the language for this thread alone, so that the prompt keeps to English while the watcher builds."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def remembered(wording: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Make a function remember its words in each language, since a wall says the same few things many times."""
    in_language = lru_cache(maxsize=4096)(lambda language, *arguments: wording(*arguments))

    def say(*arguments: *Arguments) -> T:
        return in_language(spoken(), *arguments)

    return say


def _(text: str, **values: object) -> str:
    """Translate a Phrase, or a literal with {fields}. A user's text must never be passed as `text`."""
    if isinstance(text, Phrase):
        if spoken() == ENGLISH and not values and date not in map(type, text.values.values()):
            return text
        values = text.values | values
        text = text.template
    template = _translated(text, spoken())
    return _filled(template, values) if values else template


def ngettext(one: str, many: str, count: int, **values: object) -> str:
    template = _catalogue(spoken()).ngettext(one, many, count)
    return _filled(template, values | {"count": count})


def said(text: str) -> str:
    """Translate a Phrase, and leave any other text, such as a name, as it is."""
    return _(text) if isinstance(text, Phrase) else text


def capitalised(text: str) -> str:
    """Unlike str.capitalize, this leaves "M2" and German nouns alone."""
    return text[:1].upper() + text[1:]


@remembered
def ordinal(number: int) -> str:
    if spoken() == ENGLISH:
        return str(nth(number))
    from babel import Locale

    form = Locale(spoken()).ordinal_form(number)
    forms = {"one": Phrase("{number}st"), "two": Phrase("{number}nd"), "few": Phrase("{number}rd")}
    return _(forms.get(form, Phrase("{number}th")), number=number)


def in_decimals(number: str) -> str:
    """Give a spelt number a true minus sign and the language's decimal mark."""
    if spoken() != ENGLISH:
        number = number.replace(".", _decimal_mark(spoken()))
    return number.replace("-", "−")


def money(amount: Fraction, currency: str) -> str:
    """Only English puts a sign, such as "€", before the number."""
    number = in_decimals(plain(amount))
    return f"{currency}{number}" if spoken() == ENGLISH and not currency.isalpha() else f"{number} {currency}".rstrip()


def long_date(day: date) -> str:
    # French alone says "1er mai", which babel does not know.
    return date_in_words(day) if spoken() == ENGLISH else _date(day, "full").replace(" 1 ", _(" 1 "))


def day_and_month(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1][:3]}" if spoken() == ENGLISH else _date(day, _("d MMM"))


def short_date(day: date) -> str:
    if spoken() == ENGLISH:
        return f"{short_weekday(day)} {day_and_month(day)}"
    from babel.dates import format_skeleton

    return format_skeleton("MMMEd", day, locale=spoken())


def short_weekday(day: date) -> str:
    return WEEKDAYS[day.weekday()][:3] if spoken() == ENGLISH else _date(day, "EEE")


@cache
def _decimal_mark(language: str) -> str:
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(language)


def _date(day: date, form: str) -> str:
    from babel.dates import format_date

    return format_date(day, form, spoken())


def _filled(template: str, values: dict[str, object]) -> str:
    for name, value in values.items():
        if isinstance(value, Phrase):
            values[name] = Phrase(_(value))
        elif isinstance(value, date):
            values[name] = long_date(value)
    return template.format_map(values)


@lru_cache(maxsize=4096)
def _translated(template: str, language: str) -> str:
    return _catalogue(language).gettext(template) if template else ""


@cache
def _catalogue(language: str) -> NullTranslations:
    """A catalogue is compiled on first use, so a translation is one text file and English never loads babel."""
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file, language))
    compiled.seek(0)
    return GNUTranslations(compiled)
