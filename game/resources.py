"""Where the shipped assets are."""

from pathlib import Path

# A wheel or an executable has them inside the package, a checkout beside it.
_PACKAGE = Path(__file__).resolve().parent
_FOLDER = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def asset(name: str) -> Path:
    """The path of an asset, named with forward slashes: `asset("sounds/drop.wav")`."""
    return _FOLDER / name
