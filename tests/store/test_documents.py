import json
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from game.errors import InputError
from game.files import lines
from game.files.journal import load_match
from game.play.journals import new_key
from game.play.moving import read_source
from game.play.saves import Saves
from game.store.folder import DataFolder
from game.store.settings import Settings
from tests.games import HUMANS, UP_A_PEG, dump_match, play, start
from tests.players.helpers import game, played, rows, saves_in


def names(folder):
    return rows(saves_in(folder.path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_options_saved_again_by_an_editor_read_the_same(folder, encoding):
    folder.settings.change(duel_folders=("/Köln",))
    path = folder.path / "settings.json"
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    again = DataFolder(folder.path)
    assert (again.settings.value.duel_folders, again.take_notices()) == (("/Köln",), [])


def test_two_copies_keep_each_others_options_and_leave_newer_ones_alone(folder):
    other = DataFolder(folder.path)
    assert other.settings.value.volume == 7
    folder.settings.change(volume=2)
    other.settings.change(list_length=9)
    assert DataFolder(folder.path).settings.value == Settings(volume=2, list_length=9)
    (path := folder.path / "settings.json").write_text('{"format": 2}')
    (newer := DataFolder(folder.path)).settings.change(volume=3)
    assert "newer version" in newer.take_notices()[0] and path.read_text() == '{"format": 2}'


def test_what_could_not_be_saved_is_saved_once_that_works(folder):
    folder.path.write_text("a file in the folder's place")
    played(Saves(folder), game("Anna"))
    assert not folder.is_saved and "Cannot save" in folder.take_notices()[0]
    folder.path.unlink()
    played(saves_in(folder.path), game("Bernd"))
    folder.saver.retry_saves()
    assert names(folder) == rows(Saves(folder)) == ["Bernd", "Anna"]


def test_unknown_fields_are_harmless_and_a_wrong_value_is_named(folder):
    folder.path.mkdir()
    (path := folder.path / "settings.json").write_text('{"format": 1, "volume": 3, "new": [1]}')
    assert folder.settings.value.volume == 3 and folder.take_notices() == []
    path.write_text('{"format": 1, "window_size": [800, "tall"]}')
    folder.settings.reload()
    assert folder.settings.value.window_size is None
    assert re.search("has a wrong value .*window_size", folder.take_notices()[0])


def test_a_path_that_is_no_valid_text_is_remembered(folder):
    DataFolder(folder.path).settings.change(duel_folders=("/tmp/\udcf6",))
    assert folder.settings.value.duel_folders == ("/tmp/\udcf6",)


WINNING_COPY = """
import sys
from pathlib import Path
from tests.games import HUMANS, UP_A_PEG, play, start
session = start(Path(sys.argv[1]))
print(flush=True); input()
for game in range(3):
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    session.sign(f"{sys.argv[2]}-{game}")
session.close()
sys.exit(len(session.saves.folder.take_notices()))
"""


@pytest.mark.slow
def test_a_dozen_copies_saving_at_once_lose_nothing(folder):
    players = [new_key() for _ in range(12)]
    command = [sys.executable, "-c", WINNING_COPY, folder.path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    copies = [subprocess.Popen([*command, player], **pipes) for player in players]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        copy.stdin.write(b"\n")
        copy.stdin.flush()
    assert [(copy.communicate(), copy.returncode)[1] for copy in copies] == [0] * 12
    assert sorted(names(folder)) == sorted(
        f"{player}-{game}" for player in players for game in range(3)
    )
    assert len(list(folder.path.glob("games/*.jsonl"))) == 36


SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    10**30,
    1.5,
    float("nan"),
    "",
    "a1",
    "undo",
    "../x",
    "\ud800",
    [],
    {},
]


def spoilt(value, rng):
    """With one part, at any depth, left out or replaced."""
    if not (isinstance(value, dict | list) and value) or rng.random() < 0.1:
        return rng.choice(ODD)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.1:
        del copy[key]
    else:
        copy[key] = spoilt(copy[key], rng)
    return copy


@pytest.mark.slow
@pytest.mark.parametrize("name", ["highscores", "settings", "progress"])
def test_a_spoilt_file_of_a_release_never_costs_its_games(name, tmp_path):
    rng, sample = Random(1), json.loads((SAMPLES / f"{name}.json").read_bytes())
    for number in range(25):
        data = shutil.copytree(SAMPLES, tmp_path / str(number))
        (data / f"{name}.json").write_text(json.dumps(spoilt(sample, rng)))
        assert len(read_source(data)[0].rows("SELECT 1 FROM games WHERE is_own")) == 4


def test_a_spoilt_journal_loads_and_saves_again_or_is_refused_plainly():
    rng, loaded = Random(1), []
    for path in sorted(SAMPLES.glob("games/*.jsonl")) * 200:
        records = spoilt(list(lines.parse(path.read_bytes())), rng)
        text = (
            "".join(json.dumps(record) + "\n" for record in records)
            if isinstance(records, list)
            else ""
        )
        with suppress(InputError):
            loaded.append(load_match(lines.parse(text.encode())))
    assert 80 < len(loaded) < 720
    for match in loaded:
        assert load_match(lines.parse(lines.encode(dump_match(match)))) == match


def test_a_win_that_the_lists_would_not_take_is_entered_at_the_next_start(folder):
    (folder.path / "highscores.json.tmp").mkdir(parents=True)  # so that it cannot be replaced
    session = start(folder.path)
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    session.sign("Jörg")
    session.close()
    start(folder.path).close()
    (folder.path / "highscores.json.tmp").rmdir()
    start(folder.path).close()
    assert names(folder) == ["Jörg"]
    assert "Jörg" in (folder.path / "highscores.json").read_text("utf-8")


def test_a_claim_has_one_holder_while_others_probe_and_release(folder):
    holders, most = [], []

    def contend():
        for _ in range(60):
            lock = folder.lock("game")
            if not lock.is_taken() and lock.take():
                holders.append(lock)
                time.sleep(0.0005)
                most.append(len(holders))
                holders.remove(lock)
                lock.release()

    with ThreadPoolExecutor(6) as pool:
        for done in [pool.submit(contend) for _ in range(6)]:
            done.result()
    assert set(most) == {1}
