"""These tests run the file that build/freeze.py has left in dist/."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bundle import DIST, executable_names
from check.xwindow import virtual_display

from tests.games import HANG_GUARD


def _require(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(what)


@pytest.fixture(scope="session")
def built():
    path = DIST / executable_names(sys.platform)[-1]
    _require(path.is_file(), "run build/freeze.py first")
    return path


class Installed:
    """A copy in a folder of its own, started with next to no environment."""

    def __init__(self, built, root):
        self.folder, self.home = root / "Spiele für Jörg", root / "home"
        self.folder.mkdir()
        self.home.mkdir()
        self.path = Path(shutil.copy(built, self.folder))
        self.saves = self.folder / "saves"
        self.saves.mkdir()
        self.env = {name: os.environ[name] for name in ("LANGUAGE", "FOURFALL_PATIENCE")}
        self.env["HOME"] = str(self.home)
        if sys.platform == "win32":  # no program starts without these
            self.env |= {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP", "TMP")}

    def run(self, *args, input="", status=0, **options):
        done = subprocess.run(
            [self.path, *args],
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=3 * HANG_GUARD,  # the self-test is long
            check=False,
            **{"env": self.env, "cwd": self.home, **options},
        )
        assert done.returncode == status, done.stderr
        return done

    def __call__(self, *args, **options):
        return self.run(*args, **options).stdout

    def win(self, *args, **options):
        typed = "a1\nb1\na2\nb2\na3\nb3\na4\nJörg\n"
        self("play", "--text", "--against=human", "--first=me", *args, input=typed, **options)


@pytest.fixture
def game(built, tmp_path):
    return Installed(built, tmp_path)


@pytest.fixture
def display():
    if sys.platform != "linux":
        pytest.skip("needs X11")
    _require(shutil.which("Xvfb") and shutil.which("xdotool"), "install Xvfb and xdotool")
    with virtual_display() as display:
        yield display
