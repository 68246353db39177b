"""Marks the words that the pages may have to say in another language."""

from typing import Self


class Phrase(str):
    """This English text remembers how it was put together, so that it can be translated later."""

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, **values: object) -> Self:
        phrase = super().__new__(cls, template.format(**values) if values else template)
        phrase.template, phrase.values = template, values
        return phrase

    def __format__(self, form: str) -> str:
        """Let {round:lower} begin with a small letter in mid-sentence. German leaves the ":lower" out."""
        return self[:1].lower() + self[1:] if form == "lower" else super().__format__(form)


def nth(number: int) -> Phrase:
    """Make an ordinal like "21st". Other languages have one form for all but the first."""
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    phrase = Phrase(f"{number}{ending}")
    phrase.template, phrase.values = "{number}st" if number == 1 else "{number}th", {"number": number}
    return phrase
