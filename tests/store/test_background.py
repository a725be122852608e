"""The window never waits for a lock or a disk, and still loses nothing."""

import errno
import os
import sys
import threading
from random import Random

import pytest

from game.play.saves import Saves
from game.play.session import Session
from game.players.summary_files import SummaryFiles
from game.store import folder as folder_module
from tests.games import HANG_GUARD, HUMANS, UP_A_PEG, play
from tests.players.helpers import rows, saves_in


@pytest.fixture
def session(folder, monkeypatch):
    monkeypatch.setattr(folder_module, "_BACKGROUND_LOCK_SECONDS", 0.05)
    folder.save_in_background()
    return Session(Saves(folder), Random(1), paced=False)


def win(session, name):
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    session.sign(name)


def test_with_the_disk_stalled_everything_shows_at_once_and_is_saved_later(
    session, folder, monkeypatch
):
    awake, fsync, waiters = threading.Event(), os.fsync, set()

    def stalled(handle):
        waiters.add(threading.current_thread())
        assert awake.wait(HANG_GUARD)
        fsync(handle)

    monkeypatch.setattr(os, "fsync", stalled)
    monkeypatch.setattr("game.store.journal._CLOSING_SECONDS", 0)
    saves = session.saves
    for name in ("Zoe", "Иван"):
        win(session, name)
    saves.change_settings(volume=2)
    saves.players.rename("Zoe", "Zoë")
    assert (rows(saves), saves.settings.volume, saves.is_saved) == (["Zoë", "Иван"], 2, True)
    awake.set()
    session.close()
    again = saves_in(folder.path)
    assert (rows(again), again.settings.volume) == (["Zoë", "Иван"], 2)
    assert waiters and threading.main_thread() not in waiters


def test_a_reload_halfway_through_a_save_does_not_lose_sight_of_the_win(
    session, folder, monkeypatch
):
    halfway, go_on, write = threading.Event(), threading.Event(), SummaryFiles.write

    def slowly(*arguments):
        halfway.set()
        assert go_on.wait(HANG_GUARD)
        return write(*arguments)

    play(session.new_game(HUMANS, 0), UP_A_PEG)
    folder.finish_saves()
    monkeypatch.setattr(SummaryFiles, "write", slowly)
    session.sign("Zoe")
    assert halfway.wait(HANG_GUARD)
    session.saves.results.reload()
    assert rows(session.saves) == ["Zoe"]
    go_on.set()
    assert folder.finish_saves()


def test_a_held_lock_holds_up_only_its_own_file(session, folder):
    with folder.lock("settings"):
        session.saves.change_settings(volume=2)
        win(session, "Zoe")
        assert not folder.finish_saves() and "does not let go" in folder.take_notices()[0]
        other = saves_in(folder.path)
        assert (rows(other), other.settings.volume) == (["Zoe"], 7)
    session.tick(10.0)
    assert folder.finish_saves() and saves_in(folder.path).settings.volume == 2


def test_a_signature_outlives_quitting_while_the_lists_are_locked(session, folder):
    with folder.lock("highscores"):
        win(session, "Zoe")
        session.close()
    assert rows(saves_in(folder.path)) == ["Zoe"] and not list(folder.path.glob("games/unsaved*"))


def test_a_stuck_guard_does_not_make_games_look_held(session, folder, monkeypatch):
    monkeypatch.setattr("game.files.locks._GUARD_SECONDS", 0.01)
    with folder.lock("claims"):
        win(session, "Zoe")
        session.leave()
        assert folder.finish_saves() and session.game_to_continue()


@pytest.mark.skipif(sys.platform == "win32", reason="no flock")
@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS], ids=errno.errorcode.get)
def test_a_disk_without_locks_saves(session, folder, monkeypatch, number):
    def refuse(*_arguments):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr("fcntl.flock", refuse)
    win(session, "Zoe")
    session.close()
    assert rows(saves_in(folder.path)) == ["Zoe"] and folder.take_notices() == []


def test_what_killed_copies_left_is_cleared_away_but_nothing_in_use(session, folder):
    key = session.new_game(HUMANS, 0).journal.key
    folder.finish_saves()
    stale = ["locks/0123abcd.lock", "locks/duel-77.lock", "settings.copy.json.tmp"]
    stale += ["games/000009-0123abcd.jsonl.tmp", "games/ledger.ndjson.tmp", "duels/77.jsonl.tmp"]
    in_use = [f"locks/{key}.lock", f"games/000001-{key}.jsonl.tmp", "profiles.json.tmp"]
    for name in (*stale, *in_use):
        (folder.path / name).parent.mkdir(exist_ok=True)
        (folder.path / name).touch()
    with folder.lock("profiles"):
        saves_in(folder.path)
    assert [name for name in (*stale, *in_use) if (folder.path / name).exists()] == in_use
