"""The window never waits for a lock or a disk, and still loses nothing."""

import errno
import os
import sys
import threading
from random import Random

import pytest

from game.play.saves import Saves
from game.play.session import Session
from game.store import copies
from game.store import folder as folder_module
from tests.games import HANG_GUARD, HUMANS, UP_A_PEG, play
from tests.players.helpers import rows, saves_in


@pytest.fixture
def session(folder, monkeypatch):
    folder.saver.save_in_background()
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
    halfway, go_on, write = threading.Event(), threading.Event(), copies.write_changed

    def slowly(*arguments):
        halfway.set()
        assert go_on.wait(HANG_GUARD)
        return write(*arguments)

    play(session.new_game(HUMANS, 0), UP_A_PEG)
    folder.saver.finish_saves()
    monkeypatch.setattr(copies, "write_changed", slowly)
    session.sign("Zoe")
    assert halfway.wait(HANG_GUARD)
    session.saves.folder.reload()
    assert rows(session.saves) == ["Zoe"]
    go_on.set()
    assert folder.saver.finish_saves()


def test_a_held_lock_holds_up_only_its_own_file(session, folder, monkeypatch):
    monkeypatch.setattr(folder_module, "_LOCK_SECONDS", 0.05)
    with folder.lock("settings"):
        session.saves.change_settings(volume=2)
        win(session, "Zoe")
        assert not folder.saver.finish_saves() and "does not let go" in folder.take_notices()[0]
        other = saves_in(folder.path)
        assert (rows(other), other.settings.volume) == (["Zoe"], 7)
    session.tick(10.0)
    assert folder.saver.finish_saves() and saves_in(folder.path).settings.volume == 2


def test_a_game_is_held_for_others_until_it_is_saved_but_can_go_on_here_at_once(session, folder):
    play(session.new_game(HUMANS, 0), "a1")
    assert folder.saver.finish_saves()
    other = saves_in(folder.path)
    with folder.lock("database"):
        play(session.table, "b2")
        session.leave()
        session.resume(session.game_to_continue())
        session.leave()
        assert other.latest_game() is None
    assert folder.saver.finish_saves()
    assert len(other.games.open(other.latest_game().key).match.moves) == 2


def test_a_stuck_guard_does_not_make_games_look_held(session, folder, monkeypatch):
    monkeypatch.setattr("game.files.locks._GUARD_SECONDS", 0.01)
    with folder.lock("claims"):
        win(session, "Zoe")
        session.leave()
        assert folder.saver.finish_saves() and session.game_to_continue()


@pytest.mark.skipif(sys.platform == "win32", reason="no flock")
@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS], ids=errno.errorcode.get)
def test_a_disk_without_locks_saves(session, folder, monkeypatch, number):
    def refuse(*_arguments):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr("fcntl.flock", refuse)
    win(session, "Zoe")
    session.close()
    assert rows(saves_in(folder.path)) == ["Zoe"] and folder.take_notices() == []
