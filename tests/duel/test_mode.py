"""Duels as a front end drives them, with real threads, files and pipes."""

import os
import shutil
import threading
from itertools import cycle

import pytest

from game.duel import connection
from game.duel.connecting import JoinOptions
from game.duel.mode import Duel, duel_of
from game.duel.protocol.message import Kind
from game.duel.record import open_duels
from game.duel.status import Silence, State
from game.engine import format_moves, parse_moves
from game.errors import InputError
from game.files.writing import move
from game.sharing import poller
from game.sharing.directory import Subfolder
from game.sharing.problems import ProblemKind
from game.store.disk import Disk
from game.store.folder import DataFolder
from tests.duel.helpers import (
    SAMPLES,
    TRANSPORTS,
    Stranger,
    journals,
    move_files,
    needs_posix,
    play,
    unfinished,
    until,
)
from tests.store.sample import EXPECTED, unpack

WIN = "a1 b1 a1 b1 a1 b1 a1"


def resume(session, duel):
    return Duel(session, JoinOptions(duel.folder, duel.name, key=duel.key))


def moves(duel):
    return format_moves(duel.table.match.moves)


@pytest.mark.parametrize("pipes", TRANSPORTS)
def test_a_series_leaves_identical_journals_and_scores_for_the_winner(room, pipes):
    anna, ben = room.pair(pipes=pipes)
    assert (anna.status.state, ben.status.state, ben.status.peer.name) == (
        State.OWN_TURN,
        State.PEER_TURN,
        "Anna",
    )
    play(WIN, anna, ben)
    ben.play_again()
    until(lambda: anna.status.state is State.REMATCH_REQUESTED, anna, ben)
    assert ben.status.state is State.REMATCH_OFFERED
    anna.play_again()
    until(lambda: ben.table.can_drop, anna, ben)
    play("d4", anna, ben)
    anna.table.resign()
    until(lambda: ben.table.match.ending, anna, ben)
    assert ben.table.match.tally.wins == (1, 1)
    anna.end()
    until(lambda: ben.status.state is State.PEER_LEFT, anna, ben)
    anna.close()
    ben.close()
    assert journals(room.path / "Anna") == journals(room.path / "Ben")
    assert len(journals(room.path / "Ben")) == 2
    assert (room.scores("Anna"), room.scores("Ben")) == (["Anna"], [])
    assert [path.name for path in room.shared.glob("*") if path.name.startswith("player")] == []
    assert move_files(room.shared) == open_duels(DataFolder(room.path / "Anna")) == []
    log = ben.connection.log_path.read_text(encoding="utf-8")
    for sentence in ("Ball 7: Anna plays a1.", "Anna wins.", "Game 2: Ben begins.", "Anna resigns"):
        assert sentence in log


@pytest.mark.parametrize("delete", [False, True])
def test_the_reader_of_an_abort_archives_or_deletes(room, delete):
    anna, ben = room.pair(delete=delete)
    anna.end()
    until(lambda: ben.status.state is State.PEER_ABORTED, anna, ben)
    ben.close()
    assert ben.status.state.is_closed and ben.table.match.is_aborted
    assert move_files(room.shared) == []
    assert len(list(room.shared.glob("archiv/*"))) == (0 if delete else 7)


def test_a_program_beside_a_human_never_scores(room):
    anna = room.join("Anna", opponent="classic3")
    ben = room.join("Ben")
    until(lambda: anna.table and ben.table, anna, ben)
    while not ben.table.match.is_over:
        board = ben.table.match.board
        ben.table.drop(next(peg for peg in board.legal_pegs if not board.drop(peg).is_over))
        until(lambda: ben.table.can_drop or ben.table.match.is_over, anna, ben)
    assert ben.table.match.winner == anna.seat
    anna.close()
    ben.close()
    assert room.scores("Anna") == room.scores("Ben") == []


def test_conditional_moves_win_while_their_author_is_away(room):
    anna, ben = room.pair()
    with pytest.raises(InputError, match="end with your reply"):
        anna.table.drop(0, [(1,)])
    assert anna.table.drop(0, [(None, 0, 1, 0, None, 0)])
    anna.close()
    until(lambda: ben.status.peer.is_away, ben)
    assert ben.status.peer.lines == anna.status.own.lines == ((None, 0, 1, 0, None, 0),)
    play("b1 b1 b1", ben)
    assert moves(ben) == WIN
    ben.close()
    anna = room.join("Anna")
    until(lambda: anna.table.match.is_over, anna)
    anna.close()
    assert journals(room.path / "Anna") == journals(room.path / "Ben")
    assert room.scores("Anna") == ["Anna"]


def test_two_copies_with_one_data_folder_leave_and_continue(room):
    anna, ben = room.pair(data="both")
    data = DataFolder(room.path / "both")
    play("a1 b1", anna, ben)
    anna.tick(42.0)
    assert open_duels(data) == []
    anna.close()
    until(lambda: ben.status.peer.is_away, ben)
    (saved,) = open_duels(data)
    assert (saved.folder, saved.peer_name, saved.my_turn) == (room.shared, "Ben", True)
    assert duel_of(data, anna.table.journal.key) == saved
    session = room.session("both")
    session.start(anna := resume(session, saved))
    with pytest.raises(InputError, match="another copy"):
        resume(session, saved)
    until(lambda: not ben.status.peer.is_away, anna, ben)
    play("c1", anna, ben)
    assert ben.table.match.actions[-1].seconds >= 42
    one, other = journals(data.path)
    assert one == other


def test_a_resignation_voids_the_move_that_crossed_it(room):
    anna, ben = room.pair()
    ben.table.resign()
    # Anna has not ticked since, so she has not read it.
    assert anna.table.drop(0)
    until(lambda: anna.table.match.ending, anna, ben)
    assert anna.table.match.moves == ben.table.match.moves == ()
    assert anna.table.match.winner == ben.table.match.winner == anna.seat


def test_giving_up_waiting_leaves_nothing(room):
    stranger = Stranger(room.shared)
    anna = room.join("Anna")
    until(lambda: anna.connection.has_worked, anna)
    assert anna.status.state is State.WAITING
    assert [(it.name, it.invited) for it in anna.status.waiting] == [("Stranger", "")]
    anna.close()
    assert move_files(room.shared) == [f"{stranger.id}.000"]
    assert unfinished(room.path / "Anna") == []


@pytest.mark.parametrize("name", ["a\0b", "a\udce4b"], ids=["NUL", "undecodable"])
def test_a_folder_name_that_is_no_text_is_refused(room, name):
    with pytest.raises(InputError, match="not valid text"):
        Duel(room.session("Anna"), JoinOptions(room.path / name))


def test_silence_only_asks(room):
    anna, stranger = room.meet_stranger(timeout=100)
    room.now = 100
    assert anna.status.silence is Silence.TIMED_OUT and anna.status.needs_decision
    anna.wait_on()
    room.now = 199
    assert not anna.status.needs_decision
    stranger.say("MOVE 1 b2 5")
    until(lambda: anna.table.can_drop, anna)
    room.now = 10_000
    assert anna.status.silence is not Silence.TIMED_OUT


def write(data):
    return lambda stranger: stranger.next_path.write_bytes(data)


def send(*lines, **options):
    return lambda stranger: stranger.next_path.write_bytes(stranger.message(*lines, **options))


def link_to_a_good_move(stranger):
    outside = stranger.folder.parents[1] / "outside"
    outside.write_bytes(stranger.message("MOVE 1 d4 5"))
    stranger.next_path.symlink_to(outside)


def huge(stranger):
    with stranger.next_path.open("wb") as file:
        file.truncate(1 << (34 if os.name == "posix" else 24))


def copy_of_hello(stranger):
    shutil.copy(stranger.folder / f"{stranger.id}.000", stranger.next_path)


@pytest.mark.parametrize(
    ("spoil", "line", "reason"),
    [
        (send("MOVE 2 a1 5"), 2, "ball 1 is due"),
        (send("MOVE 1 a1 5", version=7), 1, "version 7 needs a newer"),
        (write(b"FOURFALL 1\nMOVE\nEND 00000000\n"), 3, "checksum"),
        (write(bytes(range(256))), 1, "not UTF-8 text"),
        (huge, 1, "at most 8192 bytes"),
        (copy_of_hello, 1, "key does not match"),
        pytest.param(link_to_a_good_move, 1, "not a plain file", marks=needs_posix),
        pytest.param(lambda it: os.mkfifo(it.next_path), 1, "not a plain file", marks=needs_posix),
    ],
)
@pytest.mark.slow
def test_a_file_is_faulty_after_30_s_until_it_is_replaced(room, spoil, line, reason):
    anna, stranger = room.meet_stranger()
    spoil(stranger)
    until(lambda: anna.status.trouble.suspect, anna)
    room.now = 29
    anna.tick(0)
    assert anna.status.trouble.fault is None
    room.now = 30
    until(lambda: anna.status.needs_decision, anna)
    assert (anna.status.trouble.fault.file, anna.status.trouble.fault.line) == (
        stranger.next_path.name,
        line,
    )
    assert reason in anna.status.trouble.fault.reason
    assert reason in anna.connection.log_path.read_text(encoding="utf-8")
    anna.wait_on()
    assert not anna.status.needs_decision
    stranger.say("MOVE 1 b2 5")
    until(lambda: anna.table.can_drop, anna)
    assert (anna.status.trouble.fault, moves(anna)) == (None, "b2")


def test_a_move_out_of_turn_can_be_answered_with_an_abort(room):
    anna, stranger = room.meet_stranger()
    conflict = stranger.folder / f"{stranger.id}.sync-conflict-20310517-ABCDEFG.003"
    conflict.write_bytes(stranger.message("MOVE 1 d4 5"))
    stranger.say("MOVE 1 a1 5")
    stranger.say("MOVE 2 a1 5")
    assert until(lambda: anna.status.trouble.suspect, anna).reason == "this move is out of turn"
    anna.end()
    assert (stranger.hear(3, anna).kind, moves(anna)) == (Kind.ABORT, "a1")
    assert conflict.exists()


def test_the_game_goes_on_when_a_vanished_folder_is_back(room):
    anna, ben = room.pair()
    move(room.shared, room.path / "unmounted")
    room.shared.mkdir()
    assert anna.table.drop(0)
    until(lambda: anna.status.trouble.problem and ben.status.trouble.problem, anna, ben)
    assert anna.status.trouble.problem.kind is ProblemKind.VANISHED
    room.shared.rmdir()  # which fails if anything was written into the bare mount point
    move(room.path / "unmounted", room.shared)
    until(lambda: ben.table.can_drop and not anna.status.trouble.problem, anna, ben)
    assert moves(ben) == "a1"


def test_a_stalled_folder_blocks_neither_play_nor_leaving(room, monkeypatch):
    anna, stranger = room.meet_stranger()
    stranger.say("MOVE 1 a1 5")
    until(lambda: anna.table.can_drop, anna)
    stuck, mount, enter = threading.Event(), threading.Event(), Subfolder.enter

    def stalling(*args, **options):
        stuck.set()
        mount.wait()
        enter(*args, **options)

    monkeypatch.setattr(Subfolder, "enter", stalling)
    monkeypatch.setattr(connection, "CLOSING_SECONDS", 1e6)  # a stalled folder is not waited for
    try:
        until(stuck.is_set)
        room.now += poller.STALL_SECONDS
        assert anna.table.drop(5)
        assert anna.status.trouble.problem.kind is ProblemKind.STALLED
        anna.close()
        anna = room.join("Anna")
        assert moves(anna) == "a1 b2"
    finally:
        mount.set()
        monkeypatch.undo()
    assert stranger.hear(3, anna).peg == 5
    until(lambda: not anna.status.trouble.problem, anna)


@needs_posix
def test_closing_over_pipes_tells_the_other_side_which_cleans_up(room):
    room.shared.mkdir()
    for stale in ("player_1", "player_2"):
        os.mkfifo(room.shared / stale)
    anna, ben = room.pair(pipes=True)
    cleo = room.join("Cleo", pipes=True)
    until(lambda: move_files(room.shared), cleo)
    cleo.close()
    (room.shared / "zuege").rmdir()
    play("a1", anna, ben)
    anna.close()
    until(lambda: ben.status.state is State.PEER_LEFT and not list(room.shared.iterdir()), ben)
    assert journals(room.path / "Anna") == journals(room.path / "Ben")
    assert ben.table.match.is_aborted


@pytest.mark.parametrize("hasty", [False, True])
@pytest.mark.parametrize("since", ["a1", "a1 b1 a1", WIN])
@pytest.mark.slow
def test_a_restored_backup_reads_its_own_moves_back(room, since, hasty):
    anna, ben = room.pair()
    anna.close()
    shutil.copytree(room.path / "Anna", room.path / "Backup")
    anna = room.join("Anna")
    play(since, anna, ben)
    anna.close()
    published = {
        name: (room.shared / "zuege" / name).read_bytes() for name in move_files(room.shared)
    }
    anna = room.join("Anna", data="Backup")
    assert moves(anna) == ""
    if hasty:
        anna.table.drop(15)
    until(lambda: anna.table.match == ben.table.match and not ben.status.peer.is_away, anna, ben)
    assert all(
        (room.shared / "zuege" / name).read_bytes() == data for name, data in published.items()
    )
    anna.close()
    assert moves(room.join("Anna", data="Backup")) == since


def test_a_record_that_cannot_be_saved_loses_no_move(room, monkeypatch):
    def full(*_args, **_options):
        raise OSError(28, "full")

    anna, ben = room.pair()
    with monkeypatch.context() as disk:
        disk.setattr(Disk, "saving", full)
        play("a1 b1", anna, ben)
        assert not room.sessions[0].saves.folder.is_saved
        anna.close()
    room.sessions[1].tick(10)
    assert room.sessions[1].saves.folder.is_saved
    room.sessions[0].tick(10)
    anna = room.join("Anna")
    until(lambda: moves(anna) == "a1 b1", anna, ben)
    play("c1", anna, ben)


def test_a_move_does_not_wait_for_a_stalled_disk_and_is_sent_once_it_is_saved(room, monkeypatch):
    anna, ben = room.pair()
    room.sessions[0].saves.folder.saver.save_in_background()
    stalled, recovers, saving = threading.Event(), threading.Event(), Disk.saving

    def slowly(disk, *args, **options):
        if disk.path.parent.name == "Anna":
            assert threading.current_thread() is not threading.main_thread()
            stalled.set()
            recovers.wait()
        return saving(disk, *args, **options)

    monkeypatch.setattr(Disk, "saving", slowly)
    try:
        assert anna.table.drop(0)
        until(stalled.is_set, anna, ben)
        for _frame in range(10):
            ben.wait(0.02)
            anna.tick(0.02)
            ben.tick(0.02)
        assert (moves(anna), moves(ben)) == ("a1", "")
        room.now += 2 * poller.STALL_SECONDS
        until(lambda: anna.status.trouble.is_saving_slow, anna)
        assert anna.status.trouble.problem is None
    finally:
        recovers.set()
    until(lambda: moves(ben) == "a1", anna, ben)
    assert room.sessions[0].saves.folder.is_saved


def test_the_open_duel_of_release_1_1_goes_on(room):
    folder = DataFolder(unpack(room.path))
    (duel,), (expected,) = open_duels(folder), EXPECTED["open_duels"]
    for field in ("key", "name", "peer_name", "my_turn", "is_invitation"):
        assert getattr(duel, field) == expected[field]
    anna, paul = sides = [room.session("data"), room.session("peer")]
    for session in sides:
        session.start(resume(session, open_duels(session.saves.folder)[0]))
    balls = len(anna.table.match.moves)
    assert balls and anna.table.journal.key == expected["journal_keys"][0]
    anna.table.drop(anna.table.match.board.legal_pegs[-1])
    until(lambda: len(paul.table.match.moves) > balls, anna.mode, paul.mode)


def test_a_win_is_kept_until_the_folder_takes_it(room):
    anna, ben = room.pair()
    play(WIN[:-3], anna, ben)
    ben.close()
    move(room.shared, room.path / "unmounted")
    anna.table.drop(0)
    anna.end()
    anna.close()
    room.join("Anna").close()
    move(room.path / "unmounted", room.shared)
    room.join("Anna").close()
    ben = room.join("Ben")
    until(lambda: moves(ben) == WIN, ben)
    assert open_duels(DataFolder(room.path / "Anna")) == []


@pytest.mark.parametrize(
    ("played", "name", "options", "resumed"),
    [
        ("a1", None, {}, True),
        ("a1", None, {"opponent": "classic1"}, True),
        ("a1", "Cleo", {}, False),
        ("a1", "Anna", {"new": True}, False),
        (WIN, "Anna", {"opponent": "classic1"}, False),
    ],
)
@pytest.mark.slow
def test_only_the_duel_that_is_meant_is_resumed(room, played, name, options, resumed):
    anna, ben = room.pair()
    play(played, anna, ben)
    anna.close()
    duel = room.join(name, data="Anna", **options)
    assert (duel.connection.is_resumed, duel.table is not None) == (resumed, resumed)
    assert len(open_duels(DataFolder(room.path / "Anna"))) == (not resumed)


def keep_sample(room, change=lambda data: data):
    path = room.path / "Anna" / "duels" / "5a3f1e.jsonl"
    path.parent.mkdir(parents=True)
    path.write_bytes(change((SAMPLES / "record.jsonl").read_bytes().replace(b"\r", b"")))
    return path, DataFolder(room.path / "Anna")


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data,
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data + b'{"sent": "FOURF',
    ],
    ids=["as written", "crlf and mark", "torn"],
)
def test_the_sample_record_of_format_1_resumes_even_without_its_journal(room, change):
    _, data = keep_sample(room, change)
    session = room.session("Anna")
    session.start(anna := resume(session, open_duels(data)[0]))
    assert (anna.status.peer.name, moves(anna), anna.table.clock(0)) == (
        "Jörg",
        "a1 b3 b3 c3",
        32.5,
    )
    assert anna.table.can_drop


@pytest.mark.parametrize(
    ("old", "new", "notice"),
    [
        (b"MOVE 1 a1", b"MOVE 1 a2", "damaged (the checksum"),
        (b'"format": 1', b'"format": 2', "newer version"),
    ],
)
def test_a_record_that_cannot_be_used_is_kept(room, old, new, notice):
    path, data = keep_sample(room, lambda data: data.replace(old, new))
    stored = path.read_bytes()
    assert open_duels(data) == open_duels(data) == []
    assert sum(notice in told for told in data.take_notices()) == 1
    assert [it.read_bytes() for it in data.path.glob(f"backups/**/{path.name}")] == [stored]


@pytest.mark.parametrize("how", ["signs", "is renamed"])
@pytest.mark.slow
def test_the_later_games_of_a_series_follow_their_player_to_a_new_name(room, how):
    anna, ben = room.pair()
    play(WIN, anna, ben)
    session = next(it for it in room.sessions if it.mode is anna)
    if how == "signs":
        session.sign("Anne")
    else:
        session.saves.players.rename("Anna", "Anne")
    ben.play_again()
    anna.play_again()
    until(lambda: ben.table.can_drop and not anna.table.match.is_over, anna, ben)
    for mover, peg in zip(cycle((ben, anna)), parse_moves("d4 a1 c3 a1 d4 a1 c2 a1")):
        until(lambda mover=mover: mover.table.can_drop, anna, ben)
        mover.table.drop(peg)
    assert session.saves.players.record("Anne").total.wins == 2
    assert [it.name for it in session.saves.scores.lists.eternal] == ["Anne", "Anne"]
