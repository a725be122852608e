"""Any one file may be deleted, damaged or put back from an older copy."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from game.engine.actions import Seat
from game.highscore.importing import read_import
from game.highscore.lists import Entry
from game.play.journals import new_key
from tests.games import UP_A_PEG, match_of
from tests.players.helpers import enter, everything, game, played, rows, saves_in
from tests.store.life import something_happens
from tests.store.sample import unpack


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """A folder that was played in, a copy of it from halfway, and what it holds."""
    root = tmp_path_factory.mktemp("used")
    saves, rng = saves_in(root / "now"), Random(7)
    for step in range(30):
        saves.change_settings(volume=step % 5)
        something_happens(saves, rng)
        if step == 15:
            saves.folder.rebuild()  # so that the whole backup holds the first half
            shutil.copytree(root / "now", root / "older")
    played(saves, game("Last", "expert"))
    saves.players.rename("Last", "Renamed")
    return root, everything(saves)


@pytest.mark.parametrize("harm", ["deleted", "cut", "overwritten", "a changed letter", "older"])
@pytest.mark.parametrize(
    "pattern",
    [
        "fourfall.db",
        "highscores.json",
        "settings.json",
        "games/*",
        "backups/recent.db",
        "backups/0*",
    ],
)
def test_nothing_is_lost_if_one_file_is(used, tmp_path, pattern, harm):
    root, whole = used
    data = shutil.copytree(root / "now", tmp_path / "data")
    path = min(data.glob(pattern))
    content = path.read_bytes()
    harmed = {
        "cut": content[: len(content) // 2],
        "overwritten": content[:100] + Random(1).randbytes(len(content) - 100),
        "a changed letter": content.replace(b"Renamed", b"Renamet"),
        "older": (root / "older" / path.relative_to(data)).read_bytes(),
    }
    path.unlink()
    if harm in harmed:
        path.write_bytes(harmed[harm])
    saves = saves_in(data)
    assert everything(saves) == whole and whole[0].eternal
    volume, told = saves.settings.volume, " ".join(saves.folder.take_notices())
    assert ("restored from the backups" in told) == (pattern == "fourfall.db")
    assert ("settings.json" in told) == (volume == 7)
    (data / "fourfall.db").unlink()  # so the backups must have been mended too
    assert everything(saves_in(data)) == whole


def test_an_older_database_that_is_put_back_while_the_game_runs_undoes_nothing(used, tmp_path):
    saves = saves_in(shutil.copytree(used[0] / "now", tmp_path / "data"))
    count = len(saves.games.newest())
    shutil.copy(used[0] / "older" / "fourfall.db", tmp_path / "data")
    saves.folder.reload()
    played(saves, game("Anna"))
    assert len(saves.games.newest()) == count + 1 and saves.players.find("Renamed")
    assert everything(saves_in(tmp_path / "data")) == everything(saves)


def test_without_database_and_backups_the_plain_copies_make_a_new_one(folder):
    saves = saves_in(folder.path)
    played(saves, game("Anna", "expert"), "Zoe")
    played(saves, game("Anna", wins=False))
    enter(saves, Entry(new_key(), "HEINZ", 678))
    (folder.path / "fourfall.db").unlink()
    shutil.rmtree(folder.path / "backups")
    again = saves_in(folder.path)
    assert everything(again) == everything(saves)
    assert "made again from the saved games" in again.folder.take_notices()[0]


def test_rebuilding_finds_a_journal_that_was_put_into_the_folder(folder, tmp_path, fourfall):
    played(saves_in(folder.path), game("Anna"))
    played(saves_in(tmp_path / "other"), game("Anna", "expert"))
    shutil.copytree(tmp_path / "other" / "games", folder.path / "games", dirs_exist_ok=True)
    assert "New on them: 1." in fourfall("scores", "rebuild").stdout
    assert saves_in(folder.path).players.record("Anna").total.wins == 2


def test_a_newer_database_is_left_alone(folder, fourfall):
    played(saves_in(folder.path), game("Anna"))
    with closing(sqlite3.connect(path := folder.path / "fourfall.db")) as file:
        file.execute("PRAGMA user_version = 99")
    newer, saves = path.read_bytes(), saves_in(folder.path)
    played(saves, game("Ben"))
    assert "newer version" in saves.folder.take_notices()[0] and not saves.is_saved
    assert rows(saves) == ["Ben"] and fourfall("scores").returncode == 1
    assert path.read_bytes() == newer


def test_a_look_at_an_unused_folder_writes_nothing(folder, fourfall):
    assert fourfall("scores").returncode == fourfall("players").returncode == 0
    assert not folder.path.exists()


@pytest.mark.needs("duel", "league")  # The sample has their files, with names in them.
@pytest.mark.parametrize("name", ["Anna", "Klara", "Paul"])
def test_a_removed_name_is_left_only_in_backups(tmp_path, name):
    saves = saves_in(data := unpack(tmp_path))
    games = len(saves.games.newest())
    saves.remove_player(name)
    files = (it for it in data.rglob("*") if it.is_file())
    named = [it for it in files if name.lower().encode() in it.read_bytes().lower()]
    outside = [it.name for it in named if "backups" not in it.relative_to(data).parts]
    assert outside == []
    assert len(saves_in(data).games.newest()) == games == len(list(data.glob("games/*.jsonl")))


def test_a_removed_name_leaves_the_old_lists_and_the_other_rows_stay(tmp_path):
    saves = saves_in(tmp_path)
    played(saves, game("Anna"))
    played(saves, match_of(UP_A_PEG, (Seat("Ben"), Seat("Anna"))))
    old = tmp_path / saves.scores.start_new_lists()
    saves.players.rename("Anna", "Anne")
    saves.remove_player("Anne")
    assert "Ann" not in old.read_text("utf-8")
    saves.scores.import_list(incoming := read_import(old))
    assert rows(saves) == ["Ben"] and incoming.rows[0].game
