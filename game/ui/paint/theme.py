"""Colours and text styles."""

from functools import lru_cache
from typing import NamedTuple

Colour = tuple[int, int, int]
Ramp = tuple[Colour, ...]  # one colour for each row of a capital letter, top down


def _hex(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


@lru_cache(maxsize=1024)
def mix(a: Colour, b: Colour, share_of_b: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share_of_b) for x, y in zip(a, b, strict=True))
    return red, green, blue


def luminance(colour: Colour) -> float:
    """Relative luminance, as WCAG defines it: 0 for black and 1 for white."""
    shares = (channel / 255 for channel in colour)
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@lru_cache(maxsize=1024)
def heightened(colour: Colour, is_text: bool = False) -> Colour:
    """The colour in the high-contrast theme: dark ones get darker, and the others lighter."""
    if luminance(colour) < 0.12:
        return mix(colour, (0, 0, 0), 0.65)
    lighter = (mix(colour, (255, 255, 255), tenths / 10) for tenths in range(11))
    return next(it for it in lighter if luminance(it) >= (0.5 if is_text else 0.25))


class Look(NamedTuple):
    """The player's choices for how all screens are drawn."""

    text_size: int = 100  # per cent
    plain_font: bool = False
    high_contrast: bool = False

    @property
    def zoom(self) -> float:
        return self.text_size / 100


DEFAULT_LOOK = Look()

INK = _hex("060919")  # outlines and shadows
NAVY = _hex("0C1330")  # background
PANEL = _hex("18224A")
SLATE = _hex("2A3970")  # frames and buttons
STEEL = _hex("4C62A6")  # bevel light; too dark for text
DIM = _hex("8294C8")  # disabled text, and the faintest that can be read on a panel
MIST = _hex("9AACDA")  # secondary text
WHITE = _hex("F6F4EC")
AMBER = _hex("FFB52A")
CREAM = _hex("FFE9A0")
RUST = _hex("B4521A")
BLUE = _hex("2468E8")
SKY = _hex("8FD4FF")
MINT = _hex("4FE6B4")  # hover, guide, confirm
CORAL = _hex("FF8490")  # danger and mistakes

GOLD: Ramp = (WHITE, CREAM, CREAM, AMBER, AMBER, AMBER, mix(AMBER, RUST, 0.5))
ICE: Ramp = (WHITE, WHITE, WHITE, SKY, SKY, SKY, mix(SKY, BLUE, 0.5))

SEAT_COLOURS = (AMBER, SKY)
SEAT_RAMPS = (GOLD, ICE)


class Style(NamedTuple):
    colour: Colour | Ramp = WHITE
    size: float = 2  # stage units for each dot of the font; a capital is 7 dots high
    bold: bool = False
    shadow: bool = True
    pitch: int = 0  # dots from letter to letter; 0 for proportional

    @lru_cache(maxsize=256)  # noqa: B019 (a style is a small value)
    def tinted(self, colour: Colour | Ramp) -> "Style":
        # Dark letters stand on a bright ground, where a shadow would only thicken them.
        return self._replace(colour=colour, shadow=colour not in (INK, RUST, DIM))

    @lru_cache(maxsize=256)  # noqa: B019
    def heightened(self) -> "Style":
        ramp: Ramp = self.colour if isinstance(self.colour[0], tuple) else (self.colour,)
        return self._replace(colour=tuple(heightened(band, True) for band in ramp))


TEXT = Style()
QUIET = Style(MIST)
BOLD = Style(bold=True)
HEADING = Style(MIST, bold=True)
