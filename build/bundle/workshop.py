"""A Python from conda-forge and a copy of the source, to freeze with for one platform."""

import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from bundle import DIST, ROOT, SCRATCH

PYTHON = "3.12"


def run(
    *command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> None:
    try:
        subprocess.run(command, cwd=cwd, env=env, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{command[0]} failed: {error}")


def pyproject() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def requirements(*tools: str) -> list[str]:
    """The game's own, and those of the extras whose names begin with one of `tools`."""
    project = pyproject()["project"]
    extras = chain(*project["optional-dependencies"].values())
    return [*project["dependencies"], *(name for name in extras if name.startswith(tools))]


def cached(folder: Path, recipe: object, make: Callable[[], object]) -> None:
    """Makes the folder anew, unless it was finished earlier from the same recipe."""
    stamp = folder.with_suffix(".recipe")
    if not (folder.is_dir() and stamp.is_file() and stamp.read_text() == repr(recipe)):
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        make()
        stamp.write_text(repr(recipe))


class Workshop:
    def __init__(self, conda_platform: str) -> None:
        self._platform = conda_platform
        self.folder = SCRATCH / conda_platform
        self.prefix = self.folder / "python"
        self.source = self.folder / "source"
        self.built = self.source / "dist"

    def install_python(self) -> None:
        where = ["--prefix", str(self.prefix), "--platform", self._platform]
        what = ["--override-channels", "--channel", "conda-forge", f"python={PYTHON}", "pip"]
        run("micromamba", "create", "--yes", "--quiet", *where, *what)

    def copy_source(self) -> None:
        """The core is compiled in place, and the checkout's own must stay as it is."""
        shutil.rmtree(self.source, ignore_errors=True)
        compiled = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
        for name in ("game", "assets", "build", "tests", "docs"):
            shutil.copytree(ROOT / name, self.source / name, ignore=compiled)
        (self.source / "saves").mkdir()
        for name in ("pyproject.toml", "README.md", "LICENSE", "saves/README.md"):
            shutil.copy(ROOT / name, self.source / name)

    def deliver(self) -> None:
        for folder in filter(Path.is_dir, self.built.iterdir()):
            shutil.rmtree(DIST / folder.name, ignore_errors=True)
        shutil.copytree(self.built, DIST, dirs_exist_ok=True)
