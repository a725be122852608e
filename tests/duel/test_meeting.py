"""How two sides find each other, and find each other again."""

import errno
import os
import shutil

import pytest

from game.duel import wording
from game.duel.connection import SLOW_SECONDS
from game.duel.lookout import survey_once
from game.duel.record import open_duels
from game.duel.status import Silence
from game.duel.terminal import TerminalDuel
from game.duel.transports.pipes_or_folder import GRACE_SECONDS
from game.play.fair_play import help_on
from game.store.folder import DataFolder
from tests.duel.helpers import TRANSPORTS, Stranger, move_files, needs_posix, play, until

SIX_BALLS = "a1 b1 a2 b2 c3 d4"


def data(room, name):
    return DataFolder(room.path / name)


def test_two_who_are_never_there_together_have_a_first_ball_on_the_fifth_visit(room):
    for name, other in [("Anna", "Ben"), ("Ben", "Anna")] * 2:
        if room.shared.exists():
            assert [it.my_turn for it in survey_once(data(room, name), room.shared).duels] != [
                False
            ]
        room.join(name, invited=other).close()
        assert [it.peer_name for it in open_duels(data(room, name))] == [other]
    anna = room.join("Anna", invited="Ben")
    assert until(lambda: anna.table, anna).drop(0)
    anna.close()
    assert [it.my_turn for it in survey_once(data(room, "Ben"), room.shared).duels] == [True]
    ben = room.join("Ben")
    until(lambda: ben.table and ben.table.can_drop, ben)


def test_an_invitation_is_listed_asks_nothing_and_is_not_taken_by_a_housemate(room):
    anna = room.join("Anna", data="home", invited="Ben")
    until(lambda: anna.connection.has_worked, anna)
    room.now = 1e6
    assert not anna.status.needs_decision
    anna.close()
    cleo = room.join("Cleo", data="home")
    until(lambda: cleo.connection.has_worked, cleo)
    survey = survey_once(data(room, "Ben"), room.shared)
    assert sorted((it.name, it.invited) for it in survey.waiting) == [("Anna", "Ben"), ("Cleo", "")]
    cleo.close()
    benno = room.join("Benno", invited="Anna")
    until(lambda: "Anna has invited Ben, but" in wording.status(benno.status), benno)
    for withdrawing in (benno, room.join("Anna", data="home", invited="ben")):
        withdrawing.end()
        withdrawing.close()
    assert move_files(room.shared) == open_duels(data(room, "home")) == []


def test_either_of_two_open_duels_in_one_folder_can_be_opened(room):
    for other in ("Ben", "Cleo"):
        anna, peer = room.join("Anna", invited=other), room.join(other)
        until(lambda: anna.table and peer.table, anna, peer)  # noqa: B023
        anna.close()
    for other in ("Cleo", "Ben"):
        anna = room.join("Anna", invited=other)
        assert (anna.status.peer.name, anna.connection.is_resumed) == (other, True)
        anna.close()
    room.join("Anna")
    assert "Several duels" in room.sessions[-1].saves.folder.take_notices()[0]


def test_a_duel_is_recognised_in_a_renamed_folder_and_not_in_another(room):
    anna, ben = room.pair()
    play("a1 b1", anna, ben)
    anna.close()
    ben.close()
    renamed, room.shared = room.shared.rename(room.path / "renamed"), room.path / "another"
    elsewhere = room.join("Anna")
    assert not elsewhere.connection.is_resumed
    elsewhere.close()
    room.shared = renamed
    anna, ben = room.join("Anna"), room.join("Ben")
    play("c1", anna, ben)
    anna.close()
    assert [it.folder for it in open_duels(data(room, "Anna"))] == [renamed]


def test_a_slow_handshake_is_said_to_be_so_and_outlasts_the_default_time_out(room):
    stranger = Stranger(room.shared)
    anna = room.join("Anna")
    until(lambda: len(move_files(room.shared)) == 2, anna)
    stranger.say(f"KNOCK {min(move_files(room.shared))[:8]}")
    until(lambda: anna.status.peer.name, anna)
    assert anna.status.silence is Silence.SHORT
    room.now = SLOW_SECONDS
    assert "The folder may be slow" in wording.status(anna.status)
    room.now = 700
    assert anna.status.silence is not Silence.TIMED_OUT


def test_a_message_goes_with_a_move_as_plain_text(room):
    anna, ben = room.pair()
    anna.table.drop(0, message="Viel\x1b[2J Glück!\nEND 00000000 " + "x" * 9000)
    until(lambda: ben.table.can_drop, anna, ben)
    assert ben.status.peer.text.startswith("Viel[2J Glück! END 00000000 x")
    assert (len(ben.status.peer.text), anna.status.own.text) == (200, ben.status.peer.text)
    assert "Anna says: Viel" in ben.connection.log_path.read_text(encoding="utf-8")
    play("b1 a1", anna, ben)
    assert ben.status.peer.text == ""


@pytest.mark.parametrize(
    ("moves", "silence", "losses"),
    [(SIX_BALLS, 0, 0), (SIX_BALLS + " d1", 0, 1), (SIX_BALLS + " d1", 600, 0)],
    ids=["early", "late", "the other side timed out"],
)
@pytest.mark.slow
def test_an_abort_from_ball_7_on_is_a_loss_in_ones_own_rating(room, moves, silence, losses):
    anna, ben = room.pair()
    play(moves, anna, ben)
    room.now += silence
    anna.wait_on()
    anna.end()
    until(lambda: ben.table.match.is_aborted, anna, ben)
    anna.close()
    ben.close()
    own, other = (room.session(name).saves.players.record(name) for name in ("Anna", "Ben"))
    assert (own.total.losses, own.rating.whole < other.rating.whole) == (losses, bool(losses))
    assert other.total.wins == 0


@needs_posix
@pytest.mark.parametrize("first_on_pipes", [False, True])
def test_one_side_on_pipes_and_one_on_files_play_and_can_come_back(room, first_on_pipes):
    anna = room.join("Anna", pipes=first_on_pipes)
    until(lambda: anna.connection.has_worked, anna)
    ben = room.join("Ben", pipes=not first_on_pipes)
    until(lambda: anna.table and ben.table, anna, ben)
    play("a1", anna, ben)
    anna.close()
    anna = room.join("Anna", pipes=first_on_pipes)
    play("b1", anna, ben)
    assert [path.name for path in room.shared.iterdir()] == ["zuege"]


def refuse(path):
    raise PermissionError(errno.EPERM, "as on sshfs")


def leave_a_plain_file(path):
    path.touch()
    raise OSError(errno.EIO, "as on an rclone mount")


@needs_posix
@pytest.mark.parametrize("mkfifo", [refuse, leave_a_plain_file])
def test_where_no_pipe_can_be_made_move_files_do(room, monkeypatch, mkfifo):
    monkeypatch.setattr(os, "mkfifo", mkfifo)
    anna, ben = room.pair(pipes=True)
    play("a1", anna, ben)
    assert not anna.connection.uses_pipes and not list(room.shared.glob("player_*"))


@needs_posix
def test_pipes_on_two_machines_with_a_synced_folder(room):
    folders = [room.path / "here", room.path / "there"]
    duels = []
    for name, room.shared in zip(("Anna", "Ben"), folders, strict=True):
        duels.append(room.join(name, pipes=True))

    def synced():
        room.now += GRACE_SECONDS / 10
        for source, target in (folders, folders[::-1]):
            for path in source.glob("zuege/*.[0-9][0-9][0-9]"):
                (target / "zuege").mkdir(parents=True, exist_ok=True)
                if not (target / "zuege" / path.name).exists():
                    shutil.copy(path, target / "zuege")
        return all(duel.table for duel in duels)

    until(synced, *duels)


@needs_posix
def test_pipes_on_nfs_where_each_machine_takes_the_others_for_stale(room):
    anna = room.join("Anna", pipes=True)
    until(lambda: anna.connection.has_worked, anna)
    os.mkfifo(room.shared / "theirs")
    (room.shared / "theirs").replace(room.shared / "player_1")
    until(lambda: move_files(room.shared), anna)


@needs_posix
def test_a_long_wait_at_the_pipes_still_ends_in_a_pipe_duel_that_leaves_nothing(room):
    anna = room.join("Anna", pipes=True)
    room.now = GRACE_SECONDS
    until(lambda: move_files(room.shared), anna)
    ben = room.join("Ben", pipes=True)
    until(lambda: anna.table and ben.table, anna, ben)
    assert anna.connection.uses_pipes and anna.table.can_drop
    anna.close()
    ben.close()
    until(lambda: not list(room.shared.iterdir()))
    assert open_duels(data(room, "Anna")) == []


def test_an_open_duel_allows_no_help_however_many_games_came_after_it(room):
    anna, ben = room.pair()
    play(SIX_BALLS, anna, ben)
    anna.close()
    data(room, "Anna").change(lambda db: db.update("games", "is_open", is_open=False))
    assert "still open" in help_on(room.session("Anna").saves, anna.table.match.board).refusal


@pytest.mark.parametrize("pipes", TRANSPORTS)
def test_words_are_sent_at_once_on_either_turn_and_after_the_game(room, pipes):
    anna, ben = room.pair(pipes=pipes)
    anna.chat("Back in 20 minutes")
    ben.chat("Fine")
    until(lambda: anna.status.peer.text and ben.status.peer.text, anna, ben)
    play("a1 b1 a1 b1 a1 b1 a1", anna, ben)
    ben.chat("Thanks")
    until(lambda: anna.status.peer.text == "Thanks", anna, ben)
    said = [("Anna", "Back in 20 minutes"), ("Ben", "Fine"), ("Ben", "Thanks")]
    assert sorted(anna.chat_lines) == sorted(ben.chat_lines) == said
    anna.play_again()
    ben.play_again()
    until(lambda: ben.table.can_drop, anna, ben)
    play("a1", anna, ben)
    assert anna.status.peer.text == "" and len(anna.chat_lines) == 3


def test_a_client_that_reads_only_the_words_of_moves_gets_them_with_the_next(room):
    anna, stranger = room.meet_stranger()
    stranger.say("MOVE 1 b2 0")
    until(lambda: anna.table and anna.table.can_drop, anna)
    anna.chat("Hello")
    anna.table.drop(0)
    heard = [stranger.hear(number, anna) for number in (3, 4)]
    assert [(it.kind, it.text) for it in heard] == [("BACK", "Hello"), ("MOVE", "Hello")]


def test_after_a_return_the_terminal_shows_the_peers_words_again(room):
    anna, ben = room.pair()
    ben.chat("Back at eight")
    until(lambda: anna.status.peer.text, anna, ben)
    anna.chat("Fine")
    anna.close()
    room.join("Anna")
    assert "Ben says: Back at eight" in TerminalDuel(room.sessions[-1]).news()
