"""Where the shipped assets are."""

from functools import cache
from pathlib import Path


@cache
def _folder() -> Path:
    # A wheel or an executable has them inside the package, a checkout beside it.
    package = Path(__file__).resolve().parent
    inside = package / "assets"
    return inside if inside.is_dir() else package.parent / "assets"


def asset(name: str) -> Path:
    """The path of an asset, named with forward slashes: `asset("sounds/drop.wav")`."""
    return _folder() / name
