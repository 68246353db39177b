"""The wall is written as one standalone page, and again as a script from which open pages update themselves."""

import base64
import json
import re
from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from drawsheet.engine.competition import Competition
from drawsheet.engine.event import Event
from drawsheet.model.text import fold
from drawsheet.pages.calendars import calendars
from drawsheet.pages.controls import without_controls
from drawsheet.pages.look.logo import Logo
from drawsheet.pages.news.find_me import stories
from drawsheet.pages.templating import as_data, asset, digest, forget_unused, template
from drawsheet.pages.wall import Walls
from drawsheet.pages.words import for_a_file
from drawsheet.reports.language import _, long_date, speaking

# These names belong to our own pages, or to devices on Windows.
_TAKEN = re.compile("index|sheet|season|logo|con|prn|aux|nul|com[0-9]|lpt[0-9]")
_SCRIPTS = (
    *("page", "fit", "turning", "moments", "updates", "printing"),
    *("columns", "phone", "stories", "following", "signal", "find-me", "player", "main"),
)
_NO_LOGO = Logo()
# With more competitions than this, each one's page holds only its own people, or the site would grow with their square.
_MOST_LINKED = 24


class Invitation(NamedTuple):
    """Phones join by this address, or by its QR code."""

    address: str
    qr_svg: str


class Rendered(NamedTuple):
    version: str
    files: dict[str, str]
    policy: str


def render(
    event: Event,
    now: datetime,
    is_live: bool = False,
    invitation: Invitation | None = None,
    ends: datetime | None = None,
    logo: Logo = _NO_LOGO,
    published: Callable[[str], str] = lambda name: "",
) -> Rendered:
    forget_unused()
    with speaking(event.settings.language):
        walls = Walls(event, now, ends, logo.problems)
        teams = calendars(event, walls.planned, published)
        screens = _screens(event, walls, teams.names, now, logo, is_live=is_live, invitation=invitation)
    version = digest("".join(screens.values()) + logo.address).hex()[:16]
    # The logo is a file of its own, so that phones do not fetch it again with every result.
    badge = {"id": digest(logo.address).hex()[:8] if logo.address else "", "address": logo.address}
    title = without_controls(event.title)
    page = {"title": title, "version": version, "language": event.settings.language, "logo": badge["id"]}
    files = {"logo.data.js": f"drawsheet.logo({json.dumps(badge)})"} if logo.address else {}
    files |= teams.files
    for name, screen in screens.items():
        files[f"{name}.html"] = template("page.html").render(
            page, screen=screen, script=_script(), own=name, logo_address=logo.address
        )
        # By the index's list of pages, the screen of a renamed competition learns that its own is gone.
        update = page | {"own": name, "screen": screen} | ({"pages": [*screens]} if name == "index" else {})
        files[f"{name}.data.js"] = f"drawsheet.update({json.dumps(update)})"
    return Rendered(version, files, _policy())


@cache
def _script() -> Markup:
    return Markup("(() => {\n" + "\n".join(asset(f"scripts/{name}.js") for name in _SCRIPTS) + "\n})();")


@cache
def _policy() -> str:
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{base64.b64encode(digest(_script())).decode()}'; "
        "style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
    )


def _screens(
    event: Event, walls: Walls, calendar_of: dict[str, str], now: datetime, logo: Logo, **about: object
) -> dict[str, str]:
    """Draw the event's wall and each competition's, by the name of its file."""
    own_pages = _file_names(event.competitions) if event.competitions[1:] else {}
    links = {"index": _("Everything")} | {name: each.name for name, each in own_pages.items()} if own_pages else {}
    about |= {
        "time": f"{now:%H:%M}",
        "day": long_date(now.date()),
        "settings": event.settings,
        "has_logo": bool(logo.address),
        "links": links,
        "stories": as_data(stories(walls, event.competitions, calendar_of)),
    }
    screen = template("screen.html")
    screens = {"index": screen.render(about, wall=walls.of(event.competitions), own="index")}
    for name, each in own_pages.items():
        if len(own_pages) > _MOST_LINKED:
            about["links"] = {key: links[key] for key in ("index", name)}
            about["stories"] = as_data(stories(walls, [each], calendar_of))
        screens[name] = screen.render(about, wall=walls.of([each]), own=name)
    return screens


def _file_names(competitions: list[Competition]) -> dict[str, Competition]:
    """Give each competition a file name that no other page has."""
    named: dict[str, Competition] = {}
    for number, competition in enumerate(competitions, 1):
        name = for_a_file(fold(competition.name)).strip("-")
        while not name or name in named or _TAKEN.fullmatch(name):
            name = f"{name or 'competition'}-{number}"
        named[name] = competition
    return named
