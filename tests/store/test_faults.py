"""Kills at every step of a save, and a disk that fills up."""

import json
import os
import shlex
import shutil
import stat
import subprocess
import sys
from itertools import count

import pytest

from game.coach.progress import progress_of
from game.engine.actions import Seat
from game.files.writing import write_atomically
from game.highscore.lists import ListName
from game.players.verify import check_win
from game.store.database import DURABLY, Database
from tests.games import HUMANS, UP_A_PEG, lay, match_of, play, resume_latest, start
from tests.players.helpers import everything, saves_in
from tests.store.killing import killed_at
from tests.store.sample import unpack

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


def listed_in_plain(data):
    return [it["name"] for it in json.loads((data / "highscores.json").read_bytes())["eternal"]]


@pytest.mark.parametrize("stride", [23, pytest.param(1, marks=pytest.mark.slow)])
def test_killed_at_any_step_of_a_win_the_state_is_the_old_or_the_new_one(tmp_path, stride):
    before = tmp_path / "before"
    session = start(before)
    play(session.new_game(HUMANS, 1), UP_A_PEG)
    session.sign("Earlier")
    almost = match_of(UP_A_PEG[:-3], (Seat("Anna"), Seat("Bruno", "classic2", 4)), seconds=2.0)
    lay(session, almost)
    session.close()

    def win_and_sign():
        copy = start(data)
        play(resume_latest(copy), "a1")
        copy.sign("Signed")
        copy.close()

    seen = []
    for step in count(1, stride):
        data = shutil.copytree(before, tmp_path / str(step))
        killed = killed_at(step, win_and_sign)
        after = start(data)
        lists = after.saves.scores.rankings()
        names = [entry.name for entry in lists[ListName.ETERNAL]]
        state = (len(after.saves.latest_game().match.moves), names[:-1])
        assert state in [(6, []), (7, ["Anna"]), (7, ["Signed"])] and names[-1] == "Earlier"
        assert [entry.name for entry in lists[ListName.PERSONAL]] == names
        assert [entry.name for entry in lists[ListName.FASTEST]] == names[:-1]
        wins = [after.saves.players.record(name).total.wins for name in ("Anna", "Signed")]
        assert wins == [names.count("Anna"), names.count("Signed")]
        assert {check_win(after.saves.folder.db, it) for it in lists[ListName.ETERNAL]} == {
            (True, None)
        }
        assert not after.saves.folder.take_notices()
        assert listed_in_plain(data) == names
        if state not in seen:
            seen.append(state)
        assert state == seen[-1]  # a later kill never shows an earlier state
        if not killed:
            break
    assert len(seen) == 3 and step > 50


@pytest.mark.parametrize("room", [0, 300, 700])
def test_on_a_full_disk_the_game_says_so_and_catches_up_later(folder, room, monkeypatch):
    import resource

    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # it would be cut short
    session = start(folder.path)
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    session.sign("Earlier")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))  # writes past it really fail
    try:
        play(session.play_again(), UP_A_PEG)
        session.sign("Meanwhile")
        play(session.play_again(), "b2")
        meanwhile = start(folder.path).saves.scores.rankings()[ListName.ETERNAL]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [entry.name for entry in meanwhile] == ["Earlier"]
    assert not session.saves.is_saved and "Cannot save" in session.saves.folder.take_notices()[0]
    session.tick(10.0, visible=False)
    assert session.saves.is_saved
    after = start(folder.path)
    assert [entry.name for entry in after.saves.scores.rankings()[ListName.ETERNAL]] == [
        "Earlier",
        "Meanwhile",
    ]
    assert [len(after.saves.games.read(path).moves) for path in after.saves.games.newest()] == [
        1,
        7,
        7,
    ]


EDITS = {
    "migration": lambda saves: saves.games.newest(),
    "rename": lambda saves: saves.players.rename("Anna", "Anne"),
    "merge": lambda saves: saves.players.rename("Anna", "Ben"),
    "removal": lambda saves: saves.remove_player("Anna"),
}


@pytest.mark.parametrize(
    ("edit", "stride"),
    [
        ("rename", 31),
        *(pytest.param(it, 7, marks=pytest.mark.slow) for it in ("rename", "merge", "removal")),
        pytest.param("migration", 11, marks=pytest.mark.slow),
    ],
)
def test_killed_at_any_step_of_an_edit_the_next_start_has_all_or_none(tmp_path, edit, stride):
    def state(data):
        saves = saves_in(data)
        training = [progress_of(saves, name) for name in saves.players.names()]
        return everything(saves), training, saves.players.chosen, saves.folder.take_notices()

    before = unpack(tmp_path / "before")
    old = state(shutil.copytree(before, tmp_path / "old") if edit == "migration" else before)
    EDITS[edit](saves_in(shutil.copytree(before, tmp_path / "new")))
    new, seen = state(tmp_path / "new"), []
    for step in count(1, stride):
        data = shutil.copytree(before, tmp_path / str(step))
        killed = killed_at(step, lambda data=data: EDITS[edit](saves_in(data)))
        seen.append([new, old].index(state(data)))
        if not killed:
            break
    assert len(seen) > 2 and seen == sorted(seen, reverse=True) and seen[-1] == 0


def test_a_rename_that_cannot_be_saved_fails_and_changes_nothing(tmp_path):
    before = everything(saves_in(data := unpack(tmp_path)))
    command = f"ulimit -f 8; exec {shlex.quote(sys.executable)} -Bm game players rename Anna Anne"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "") and "nothing was changed" in done.stderr
    assert everything(saves_in(data)) == before


def test_what_must_outlast_a_power_cut_is_synced_before_it_counts(tmp_path, monkeypatch):
    path, synced = tmp_path / "file", []

    def note(handle):
        synced.append((stat.S_ISDIR(os.fstat(handle).st_mode), path.exists()))

    monkeypatch.setattr(os, "fsync", note)
    write_atomically(path, b"content")
    assert synced == [(False, False), (True, True)]  # the content, and then its name
    monkeypatch.setattr("game.store.database.DURABLY", DURABLY)
    with Database.at(tmp_path / "fourfall.db", "rwc", 0) as db:
        assert (db.value("PRAGMA synchronous"), db.value("PRAGMA journal_mode")) == (2, "delete")
