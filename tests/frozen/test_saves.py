"""Where an executable saves."""

import json
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

movable_home = pytest.mark.skipif(sys.platform == "win32", reason="would write to the real profile")
PER_USER = "Library/Application Support" if sys.platform == "darwin" else ".local/share"


def lists_under(folder):
    return [path.parent for path in folder.rglob("highscores.json")]


def test_saves_beside_the_executable_are_used(game, tmp_path):
    game.win()
    assert lists_under(tmp_path) == [game.saves]


def test_a_chosen_folder_comes_first(game, tmp_path):
    game.win("--data-dir", "chosen")
    assert lists_under(tmp_path) == [game.home / "chosen"]


def test_copies_that_save_at_once_lose_no_score(game):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _copy: game.win(), range(3)))
    assert len(json.loads(game("scores", "--json"))["eternal"]) == 3


@movable_home
def test_a_lone_executable_saves_per_user(game, tmp_path):
    game.saves.rmdir()
    game.win()
    assert lists_under(tmp_path) == [game.home / PER_USER / "fourfall"]
    assert list(game.folder.iterdir()) == [game.path]


@movable_home
def test_a_link_to_the_executable_finds_its_saves(game, tmp_path):
    link = game.home / "link"
    link.symlink_to(game.path)
    game.path = link
    game.win()
    assert lists_under(tmp_path) == [game.saves]


@movable_home
def test_read_only_saves_give_way_to_the_per_user_folder(game):
    # Root may write anywhere, so it plays as nobody, who cannot enter pytest's folders.
    user = 65534 if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        home.chmod(0o777)
        (home / "saves").mkdir(0o555)
        game.path = shutil.copy(game.path, home)
        game.win(env={"HOME": scratch}, cwd=home, user=user)
        assert lists_under(home) == [home / PER_USER / "fourfall"]
