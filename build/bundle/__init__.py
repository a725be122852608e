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


def folder_build(platform: str) -> str | None:
    """The name of the build that is a folder and need not unpack itself, if there is one."""
    return {"win32": "fourfall-folder", "darwin": "Fourfall.app"}.get(platform)


def terminal_programs(built: Path, platform: str) -> list[Path]:
    """One of each build in the folder `built`, the single file first."""
    name, folder = executable_names(platform)[-1], folder_build(platform)
    inside = "Contents/MacOS" if platform == "darwin" else ""
    return [built / name, *([built / folder / inside / name] if folder else [])]


def licences_file(built: Path, platform: str) -> Path:
    return built / f"licences-{platform}.txt"
