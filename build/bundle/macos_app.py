"""What macOS shows of the app."""

from pathlib import Path

import pygame
from make.art.balls import icon
from PIL import Image

from game import __version__, i18n

IDENTIFIER = "org.fourfall.game"
_ICON_SIZE, _MARGIN = 1024, 100  # the margin that other icons in the Dock have


def write_icon(folder: Path) -> Path:
    """Drawn anew, because the Finder shows it larger than the game's own sprite is."""
    balls = icon(_ICON_SIZE - 2 * _MARGIN)
    picture = Image.new("RGBA", (_ICON_SIZE, _ICON_SIZE))
    pixels = Image.frombytes("RGBA", balls.size, pygame.image.tobytes(balls, "RGBA"))
    picture.paste(pixels, (_MARGIN, _MARGIN))
    path = folder / "fourfall.icns"
    picture.save(path)
    return path


def properties() -> dict[str, object]:
    """For Info.plist."""
    return {
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "CFBundleLocalizations": list(i18n.languages()),
        "LSApplicationCategoryType": "public.app-category.board-games",
        "NSHumanReadableCopyright": "The Fourfall authors, MIT licence",
    }
