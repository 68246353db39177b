"""Each of the two themes has its colours, and a club's accent is adjusted until it is readable on them."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache

_THEMES = {
    "dark": {
        "ground": "#0a0f1c", "glow": "#16244a", "band": "#05080f", "card": "#18233c", "raised": "#213052",
        "sunk": "#101829", "line": "#46546f", "lit-line": "#9dabc6", "ink": "#f6f8fc", "quiet": "#a6b2ca",
        "accent": "#d4f54c", "on-accent": "#0a0f1c", "doubt": "#ffc24b",
    },
    "light": {
        "ground": "#e9edf4", "glow": "#f8fafd", "band": "#ffffff", "card": "#ffffff", "raised": "#f4f6fb",
        "sunk": "#dde3ee", "line": "#a3aec3", "lit-line": "#4a5876", "ink": "#0d1526", "quiet": "#47546e",
        "accent": "#0b49c9", "on-accent": "#ffffff", "doubt": "#8a4b00",
    },
}  # fmt: skip
_GROUNDS = ("ground", "glow", "band", "card", "raised", "sunk", "on-accent")
# This is a little over the 4.5:1 that is promised, for a projector's sake.
_LEAST_CONTRAST = 4.8


@cache
def palette(theme: str, accent: str | None) -> dict[str, str]:
    colours = _THEMES[theme]
    hue, lightness, saturation = rgb_to_hls(*_channels(accent or colours["accent"]))
    while True:
        colour = "#" + "".join(f"{round(255 * each):02x}" for each in hls_to_rgb(hue, lightness, saturation))
        if all(contrast(colour, colours[ground]) >= _LEAST_CONTRAST for ground in _GROUNDS):
            return colours | {"accent": colour}
        lightness = min(max(lightness + (0.01 if theme == "dark" else -0.01), 0), 1)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(_luminance(each) + 0.05 for each in (one, other))
    return lighter / darker


def _channels(colour: str) -> list[float]:
    return [each / 255 for each in bytes.fromhex(colour[1:])]


def _luminance(colour: str) -> float:
    linear = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in _channels(colour))
    return sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
