"""A time zone is named as in the tz database, like Europe/London."""

from functools import cache
from importlib.resources import files

from drawsheet.journal.settings.values import misfit
from drawsheet.model.text import ALIKE, fold, nearest, unquote


@cache
def known_zones() -> dict[str, str]:
    """Give each zone under its folded name. The package's list is the same on every computer, unlike the system's."""
    return {fold(name): name for name in files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()}


def time_zone(text: str) -> str:
    typed = fold(unquote(text)).replace(" ", "_")
    if zone := known_zones().get(typed):
        return zone
    cities = {name.rpartition("/")[2]: name for name in known_zones().values() if name.count("/")}
    city = nearest(typed.rpartition("/")[2], tuple(cities), ALIKE)
    raise misfit(text, f'Did you mean "{cities[city]}"?' if city else 'Give a region and a city, like "Europe/London".')
