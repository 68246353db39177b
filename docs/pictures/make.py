"""Makes the manual's screenshots from examples/ and docs/sports.md. Run: python docs/pictures/make.py"""

import html
import io
import subprocess
import sys
import tempfile
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from PIL import Image

from drawsheet.director.forecast import estimated_end
from drawsheet.engine.event import Event
from drawsheet.engine.replay import replay
from drawsheet.live.qr import as_svg
from drawsheet.pages.render import Invitation, render

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))

from browsers import PHONE, WALL, installed_browser  # noqa: E402
from helpers import run  # noqa: E402
from manual import SPORTS, Sport  # noqa: E402
from screen.window import window  # noqa: E402

ADDRESS = "192.168.1.20:8770"
EVENING, SUNDAY = datetime(2026, 3, 13, 20, 44), datetime(2026, 3, 15, 10, 0)
SATURDAY = datetime(2026, 3, 14, 15, 8)
WALLS = {
    "bracket": ("club-night", EVENING, "", ""),
    "pools": ("pools", EVENING, "#pools", ""),
    "players": ("club-night", EVENING, "#players", ""),
    "now": ("weekend-open", SUNDAY, "#now", ""),
    "light": ("weekend-open", SUNDAY, "#bracket", "Theme: light\nAccent: #0a7d4f\nLanguage: fr\n"),
}
# A sport is shown by the first page of "#standings", unless it is named here with a view and a page.
SPORT_PAGES = {
    **dict.fromkeys(("knockout", "double-elimination"), ("#bracket", 1)),
    **dict.fromkeys(("table-tennis", "football", "boxes"), ("#pools", 1)),
    **dict.fromkeys(("festival", "darts-league"), ("#fixtures", 1)),
    **dict.fromkeys(("derby", "gala"), ("#now", 1)),
    "monrad": ("#bracket", 2),
    **dict.fromkeys(("team-league", "team-chess"), ("#averages", 2)),
    "americano": ("#standings", 2),
}

TERMINAL = {
    "default": "dfe4ec",
    "cyan": "5cc8e8",
    "green": "6fd68a",
    "brown": "ffc24b",
    "red": "ff7b72",
    "black": "12161d",
}


def text_as_it_stood(example: str, now: datetime, settings: str = "") -> str:
    text = settings + (HERE.parents[1] / "examples" / f"{example}.txt").read_text(encoding="utf-8")
    later = [each.line.number for each in replay(text, example).history if (each.line.moment or now) > now]
    return "\n".join(text.splitlines()[: later[0] - 1]) if later else text


def as_it_stood(example: str, now: datetime, settings: str = "") -> Event:
    return replay(text_as_it_stood(example, now, settings), example)


def files(example: str, now: datetime, settings: str = "") -> dict[str, str]:
    fresh = partial(as_it_stood, example, now, settings)
    return render(
        fresh(), now, True, Invitation(ADDRESS, as_svg(f"http://{ADDRESS}/")), estimated_end(fresh, now)
    ).files


def shown(markup: str, view: str, screen):
    wall = Path(folder, "wall.html")
    wall.write_text(markup, encoding="utf-8")
    page = browser.new_context(**screen).new_page()
    page.goto(wall.as_uri() + view)
    return page


def opened(example: str, now: datetime, view: str, settings: str = "", screen=WALL):
    return shown(files(example, now, settings)["index.html"], view, screen)


def picture(page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def wall_of(sport: Sport) -> Image.Image:
    file = Path(folder, f"{sport.anchor}.txt")
    file.write_text(sport.file, encoding="utf-8")
    for line in sport.typed_above_picture:
        assert run("do", file, line, now=sport.now).status == 0, line
    pages = render(replay(file.read_text(encoding="utf-8"), file.stem), datetime.fromisoformat(sport.now), True)
    view, number = SPORT_PAGES.get(sport.presets[0], ("#standings", 1))
    with shown(pages.files["index.html"], view, {"viewport": {"width": 1280, "height": 720}}) as page:
        for _ in range(1, number):
            page.keyboard.press("ArrowRight")
        return picture(page)


def phone_of(name: str, example: str, now: datetime, view: str):
    page = opened(example, now, view, screen=PHONE)
    page.locator("#my-name").fill(name)
    page.locator(".choices button").tap()
    return page


def cell_of(cell) -> str:
    ink, ground = TERMINAL.get(cell.fg, cell.fg), TERMINAL["black"]
    ink, ground = (ground, ink) if cell.reverse else (ink, ground)
    style = f"color:#{ink};background:#{ground};font-weight:{700 if cell.bold else 400}"
    return f'<i style="{style}">{html.escape(cell.data)}</i>'


def desk_of(example: str, now: datetime, typed: str) -> Image.Image:
    """The real desk's screen, read from a pseudo-terminal, which Windows lacks."""
    file = Path(folder, f"{example}.txt")
    file.write_text(text_as_it_stood(example, now), encoding="utf-8")
    with window("--now", now, "run", file, "-o", Path(folder, "desk"), "--no-open", size=(120, 32)) as desk:
        desk.sees("ends about")
        desk.enter("M21 3-2")
        desk.sees("Saved.", "go 1")
        desk.press(typed)
        desk.sees(f"> {typed}", "Enter saves", "ends about")
        rows = ["".join(cell_of(desk.screen.buffer[y][x]) for x in range(120)) for y in range(31)]
    page = browser.new_context(viewport={"width": 1600, "height": 1000}).new_page()
    style = f"width:fit-content;padding:14px 6px;background:#{TERMINAL['black']}"
    style += ";font:20px/23px 'DejaVu Sans Mono',monospace"
    cells = "<style>i{display:inline-block;width:12px;font-style:normal;white-space:pre;vertical-align:top}</style>"
    page.set_content(f'{cells}<div style="{style}">{"<br>".join(rows)}</div>')
    return picture(page.locator("div"))


with installed_browser() as browser, tempfile.TemporaryDirectory() as folder:
    for sport in SPORTS:
        wall_of(sport).save(HERE.parent / sport.picture, quality=70, method=6)
    desk_of("weekend-open", SATURDAY, "t6 1-3").save(HERE / "desk.webp", quality=88)
    for name, about in WALLS.items():
        picture(opened(*about)).save(HERE / f"{name}.webp", quality=88)
    called = phone_of("Tomás Herrera", "weekend-open", SUNDAY - timedelta(minutes=6), "#now")
    called.evaluate(files("weekend-open", SUNDAY)["index.data.js"])
    phones = [picture(each) for each in (phone_of("Daniel Okafor", "club-night", EVENING, "#bracket"), called)]
    phones.append(picture(opened("pools", EVENING, "#pools", "Theme: light\n", PHONE)))
    step = phones[0].width + 30
    row = Image.new("RGBA", (3 * step - 30, phones[0].height))
    for index, each in enumerate(phones):
        row.paste(each, (index * step, 0))
    row.save(HERE / "phone.webp", quality=88)
    subprocess.run(
        [sys.executable, "-m", "drawsheet", "season", HERE.parents[1] / "examples" / "season", "-o", folder], check=True
    )
    season = browser.new_context(**WALL).new_page()
    season.goto(Path(folder, "season.html").as_uri())
    picture(season).save(HERE / "season.webp", quality=88)
    records = HERE.parents[1] / "examples" / "backgammon"
    assert run("review", "Ana", records / "sunday.txt", records / "ana", "-o", folder).status == 0
    review = browser.new_context(viewport={"width": 1280, "height": 1815}).new_page()
    review.goto(Path(folder, "review.html").as_uri())
    picture(review).save(HERE / "review.webp", quality=70, method=6)
