import io
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from drawsheet.pages.look.colours import contrast, palette
from helpers import load, read, run, write

GROUNDS = ("ground", "glow", "band", "card", "raised", "sunk")


def png(path):
    Path(path).parent.mkdir(exist_ok=True)
    Image.new("RGB", (4, 4), "red").save(picture := io.BytesIO(), "PNG")
    Path(path).write_bytes(picture.getvalue())


def test_contrast_is_measured_as_wcag_does():
    assert (round(contrast("#000000", "#ffffff"), 2), round(contrast("#767676", "#ffffff"), 2)) == (21, 4.54)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_any_accent_is_readable_on_every_ground(theme):
    lots = Random(1)
    for accent in [
        None,
        "#000000",
        "#ffffff",
        "#0000ff",
        "#ffff00",
        *(f"#{lots.getrandbits(24):06x}" for _ in range(99)),
    ]:
        colours = palette(theme, accent)
        inks = [(ink, ground) for ink in ("ink", "quiet", "accent", "doubt") for ground in GROUNDS]
        assert min(contrast(colours[ink], colours[on]) for ink, on in [*inks, ("on-accent", "accent")]) >= 4.5, accent


def test_an_accent_that_is_readable_stays_as_it_is():
    write("Accent: #ff8800  # the club's orange\nPlayers: Ana, Bo\n")
    assert run("build", "night.txt").status == 0
    assert "--accent: #ff8800;" in read("output/index.html")


def test_the_logo_is_in_the_page_but_not_in_each_update():
    png("art/club.png")
    write("Logo: art\\club.png\nPlayers: Ana, Bo\n")
    assert run("build", "night.txt").err == ""
    assert ["data:image/png" in read(f"output/{name}") for name in ("index.html", "index.data.js")] == [True, False]


@pytest.mark.parametrize("name", ["../club.png", "/etc/club.png", "C:\\club.png", "https://example.org/club.png"])
def test_a_logo_from_elsewhere_is_refused(name):
    write(f"Logo: {name}\nPlayers: Ana, Bo\n")
    assert "not in the folder of this file" in load().error


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "There is no logo"),
        (b"Ana's password", "not a PNG, JPEG or SVG inside"),
        (b"<svg " * 300_000, "over 1 MB"),
    ],
    ids=["missing", "no picture", "huge"],
)
def test_a_logo_that_cannot_be_shown_is_named_and_the_wall_goes_on(content, cause):
    if content:
        Path("club.png").write_bytes(content)
    write("Logo: club.png\nPlayers: Ana, Bo\n")
    ran = run("build", "night.txt")
    assert (ran.status, "night.txt:1:" in ran.err, cause in ran.err) == (0, True, True)
    assert "1 line needs attention" in read("output/index.html")


def test_a_link_cannot_lead_out_of_the_folder():
    png("private.png")
    Path("club").mkdir()
    with suppress(OSError):
        Path("club/logo.png").symlink_to(Path("private.png").resolve())
    if not Path("club/logo.png").is_symlink():
        pytest.skip("this account may not make links")
    write("Logo: logo.png\nPlayers: Ana, Bo\n", "club/night.txt")
    assert "leads out" in run("build", "club/night.txt").err
    assert "data:image/png" not in read("output/index.html")
