import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

# Before the game is imported: none of its waits for a disk or a folder ends in under a minute.
os.environ["FOURFALL_PATIENCE"] = "240"
# The tests start hundreds of processes, and each would compile the game anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# No duel by link opens a socket, except in the network namespaces that its tests make.
os.environ["FOURFALL_RELAY"] = "stand-in"

from game import features, i18n
from game.store.folder import DataFolder
from tests import forked
from tests.games import HANG_GUARD

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# The game is whole without any one of these, and so are the tests.
collect_ignore = list({"arcade", "cup", "duel", "league"} - set(features.FOLDERS))


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        if missing := set(mark.args) - set(features.FOLDERS):
            pytest.skip(f"this game has no {missing.pop()}")


@pytest.fixture(autouse=True, scope="session")
def _no_waiting_for_the_disk():
    """No test cuts the power, and a killed process loses nothing that it has written."""
    with (
        mock.patch("os.fsync", lambda _descriptor: None),
        mock.patch("game.store.database.DURABLY", forked.HASTILY),
    ):
        yield


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """No test, and no process it starts, touches real saves or depends on the user's language."""
    monkeypatch.setenv("FOURFALL_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    i18n.set_language("en")


@pytest.fixture
def folder(tmp_path):
    """The data folder that `fourfall` uses too."""
    return DataFolder(tmp_path / "data")


@pytest.fixture
def endless_thinking(monkeypatch):
    """The champion thinks until it is stopped."""
    monkeypatch.setattr("game.play.players.time_for_move", lambda _match: 1e6)


@pytest.fixture
def made_up_language(tmp_path, monkeypatch):
    """Its code. It is found on disk beside the real ones, and is the current language."""
    from tests.made_up_language import CODE, install

    catalogues = shutil.copytree(i18n.locale_folder(), tmp_path / "locale")
    install(catalogues)
    monkeypatch.setattr(i18n, "locale_folder", lambda: catalogues)
    monkeypatch.setenv("LANGUAGE", CODE)
    i18n.set_language(CODE)
    return CODE


@pytest.fixture
def fourfall():
    """Runs the real command, in a process of its own."""

    def run(*args, input="", timeout=HANG_GUARD, cwd=None):
        return forked.run(list(map(str, args)), input, timeout, cwd)

    return run


@pytest.fixture
def fresh_fourfall():
    """The same in a new interpreter, which is slower."""

    def run(*args, input="", timeout=HANG_GUARD, cwd=None):
        command = [sys.executable, "-m", "game", *map(str, args)]
        options = {"capture_output": True, "encoding": "utf-8", "timeout": timeout, "cwd": cwd}
        return subprocess.run(command, input=input, check=False, **options)

    return run


@pytest.fixture
def window(monkeypatch):
    from game.ui.platform.window import Window

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with closing(Window((1280, 720), exact=True)) as opened:
        yield opened


@pytest.fixture
def player(window, folder):
    """Somebody in front of the title screen."""
    from tests.ui.player import Player

    with closing(Player(window, folder.path)) as somebody:
        yield somebody
