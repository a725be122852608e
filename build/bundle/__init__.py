"""What the scripts that freeze and release the executables share."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DIST = ROOT / "dist"
SCRATCH = ROOT / ".scratch"
ICON = ROOT / "assets" / "sprites" / "icon.png"


def executable_names(platform: str) -> tuple[str, ...]:
    """For a platform as `sys.platform` names it. The last one works in a terminal."""
    return ("fourfall.exe", "fourfall-cli.exe") if platform == "win32" else ("fourfall",)
