"""Where the data folder is."""

import os
import sys
from pathlib import Path


def find_data_folder(chosen: str | None = None) -> Path:
    if chosen := chosen or os.environ.get("FOURFALL_DATA_DIR"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's may raise)
    if getattr(sys, "frozen", False):
        portable = Path(sys.executable).resolve().parent / "saves"
        if _is_writable(portable):
            return portable
    else:
        root = Path(__file__).resolve().parents[2]
        if (root / "pyproject.toml").is_file() and (root / "saves").is_dir():
            return root / "saves"
    from platformdirs import user_data_path

    return user_data_path("fourfall", appauthor=False)


def _is_writable(folder: Path) -> bool:
    # os.access says yes to nearly everything on Windows, so try it.
    probe = folder / f"probe-{os.getpid()}.tmp"
    try:
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True
