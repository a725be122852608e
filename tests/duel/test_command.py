"""`fourfall duel --headless`, as real processes."""

import json
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.duel.helpers import (
    ROOT,
    TRANSPORTS,
    Processes,
    Stranger,
    journals,
    move_files,
    needs_posix,
    result_of,
    sealed,
    unfinished,
    until,
)
from tests.games import HANG_GUARD

pytestmark = pytest.mark.slow


@pytest.fixture
def processes():
    with Processes() as processes:
        yield processes


@pytest.fixture
def shared(tmp_path):
    return tmp_path / "shared folder"


def until_someone_waits(shared):
    until(lambda: move_files(shared) or (shared / "player_1").exists())


@pytest.mark.parametrize("pipes", TRANSPORTS)
def test_two_processes_finish_with_identical_journals(processes, shared, folder, pipes):
    anna = processes.headless(shared, "Anna", pipes=pipes)
    until_someone_waits(shared)
    ben = processes.headless(shared, "../Jörg 名", pipes=pipes)
    first, second = result_of(anna), result_of(ben)
    assert (first.pop("side"), second.pop("side")) == ("first", "second")
    assert first == second
    assert first["players"] == ["Anna", "../Jörg 名"]
    assert first["result"] != "open"
    one, other = journals(folder.path)
    assert one == other
    assert {path.name for path in shared.iterdir()} == (set() if pipes else {"zuege", "archiv"})
    assert move_files(shared) == unfinished(folder.path) == []


@pytest.mark.parametrize("pipes", TRANSPORTS)
def test_four_that_start_at_once_make_two_games(processes, shared, folder, pipes):
    started = [processes.headless(shared, name, pipes=pipes) for name in "ABCD"]
    results = [json.loads(it.communicate(timeout=HANG_GUARD)[0]) for it in started]
    seats = sorted((it["players"], it["side"], it["moves"]) for it in results)
    assert [side for _, side, _ in seats] == ["first", "second"] * 2
    assert [seat[::2] for seat in seats[::2]] == [seat[::2] for seat in seats[1::2]]
    assert [it.returncode for it in started] == [0] * 4
    assert len(set(journals(folder.path))) == 2


@pytest.mark.parametrize("client_first", [True, False])
@pytest.mark.parametrize("pipes", TRANSPORTS)
def test_the_example_client_plays_the_game(processes, shared, pipes, client_first):
    # -I and -S leave it the standard library only.
    command = [sys.executable, "-I", "-S", ROOT / "docs" / "example_client.py", shared]
    starts = [
        lambda: processes.start(*command, *["--pipes"] * pipes),
        lambda: processes.headless(shared, "Pip", pipes=pipes),
    ]
    order = 1 if client_first else -1
    early = starts[::order][0]()
    until_someone_waits(shared)
    client, game = [early, starts[::order][1]()][::order]
    result = result_of(game)
    out, err = client.communicate(timeout=HANG_GUARD)
    verdict = {result["side"]: "lost", "draw": "drawn"}.get(result["result"], "won")
    assert (out.split(), err) == ([verdict, *result["moves"]], "")
    assert result["side"] == ("second" if client_first else "first")


@needs_posix
@pytest.mark.parametrize("client_on_pipes", [False, True])
def test_a_client_that_knows_only_the_other_transport_is_played(processes, shared, client_on_pipes):
    game = processes.headless(shared, "Pip", pipes=not client_on_pipes)
    until_someone_waits(shared)
    command = [sys.executable, ROOT / "docs" / "example_client.py", shared]
    client = processes.start(*command, *["--pipes"] * client_on_pipes)
    result = result_of(game)
    assert client.communicate(timeout=HANG_GUARD)[0].split()[1:] == result["moves"]
    assert result["side"] == "second" or not client_on_pipes  # the pipes' creator begins


def test_a_client_without_invitations_plays_only_if_it_is_the_invited_one(processes, shared):
    game = processes.headless(shared, "Pip", "--with", "Ben")
    until_someone_waits(shared)
    command = [sys.executable, ROOT / "docs" / "example_client.py", shared, "--name"]
    processes.start(*command, "Cleo")
    until(lambda: len(move_files(shared)) == 2)
    cleo = min(move_files(shared))
    (shared / "zuege" / cleo).unlink()  # or Ben would play her
    processes.start(*command, "Ben")
    assert result_of(game)["players"] == ["Pip", "Ben"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--headless"], "needs --as"),
        (["--headless", "--as", "nobody"], "no opponent 'nobody'"),
        (["--headless", "--as", "easy", "--timeout", "nan"], "'nan' is not a number of seconds"),
        (["--headless", "--as", "easy"], "no such file or folder"),
    ],
)
def test_bad_input(fourfall, shared, options, message):
    done = fourfall("duel", shared / "missing", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert not shared.exists()


def test_a_time_out_ends_with_3_and_without_pygame(fresh_fourfall, shared, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = fresh_fourfall("duel", shared, "--headless", "--as", "easy", "--timeout", "0.2")
    assert (done.returncode, done.stdout) == (3, "")
    assert "nothing came from the other side for 0.2 s" in done.stderr
    assert "game.duel.mode" in done.stderr
    assert "pygame" not in done.stderr


def test_an_abort_ends_with_3(processes, shared):
    stranger = Stranger(shared)
    anna = processes.headless(shared, "Anna", "--delete")
    stranger.pair().say("ABORT 0")
    out, err = anna.communicate(timeout=HANG_GUARD)
    assert (anna.returncode, json.loads(out)["result"]) == (3, "open")
    assert "aborted" in err


@needs_posix
def test_a_signal_leaves_a_folder_duel_to_be_resumed(processes, shared):
    stranger = Stranger(shared)
    anna = processes.headless(shared, "Anna")
    stranger.pair()
    anna.terminate()
    assert anna.communicate(timeout=HANG_GUARD) == ("", "fourfall: stopped by SIGTERM\n")
    stranger.say("RESIGN 0")
    stranger.say("BYE")
    assert result_of(processes.headless(shared, "Anna"))["result"] == "second"


def greet_through_pipes(shared):
    """Sit down as player 2 and pair. Returns the two ends and a way to make messages."""
    until((shared / "player_1").exists)
    os.mkfifo(shared / "player_2")
    reader = os.fdopen(os.open(shared / "player_2", os.O_RDWR), "rb", buffering=0)
    writer = (shared / "player_1").open("wb", buffering=0)
    other = reader.readline().split()[2][:8].decode()

    def say(game, number, *lines):
        writer.write(sealed(f"FOURFALL 1 FFFFFFFF-{game}-{number:03} 2031-05-17T18:02:11Z", *lines))

    say(0, 0, "HELLO", "NAME Stranger", f"SEEN {other}")
    say(0, 1, f"KNOCK {other}")
    say(0, 2, f"CONFIRM {other}")
    while not reader.readline().startswith(b"MOVE"):
        pass
    return reader, writer, say


@needs_posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_signal_tells_the_other_end_of_the_pipes(processes, shared, name):
    anna = processes.headless(shared, "Anna", pipes=True)
    reader, writer, _ = greet_through_pipes(shared)
    with reader, writer:
        anna.send_signal(getattr(signal, name))
        assert anna.communicate(timeout=HANG_GUARD) == ("", f"fourfall: stopped by {name}\n")
        os.set_blocking(reader.fileno(), False)
        assert b"\nABORT 1\n" in reader.read()


@needs_posix
def test_whoever_is_left_after_a_crash_removes_the_pipes(processes, shared):
    anna = processes.headless(shared, "Anna", pipes=True)
    for end in greet_through_pipes(shared)[:2]:
        end.close()
    assert anna.communicate(timeout=HANG_GUARD)[1] == "fourfall: Stranger has left\n"
    assert (anna.returncode, list(shared.iterdir())) == (3, [])


@needs_posix
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda writer, say: say(1, 3, "MOVE 9 a1 0"), "line 2: ball 2 is due, not ball 9"),
        (lambda writer, say: writer.write(b"x" * 20_000), "at most 8192 bytes"),
    ],
)
def test_a_fault_in_a_pipe_is_final(processes, shared, spoil, message):
    anna = processes.headless(shared, "Anna", pipes=True)
    reader, writer, say = greet_through_pipes(shared)
    with reader, writer:
        spoil(writer, say)
        assert message in anna.communicate(timeout=HANG_GUARD)[1]
    assert anna.returncode == 2


@needs_posix
def test_a_file_in_the_way_of_a_pipe_is_left_alone(fourfall, shared):
    shared.mkdir()
    (shared / "player_1").write_text("notes")
    done = fourfall("duel", shared, "--pipes", "--headless", "--as", "easy")
    assert (done.returncode, (shared / "player_1").read_text()) == (2, "notes")
    assert "not a named pipe" in done.stderr


def test_piped_words_do_not_wait_for_the_turn(fourfall, shared):
    stranger = Stranger(shared)
    with ThreadPoolExecutor() as pool:
        lines = "say Back in 20 minutes\nresign\nquit\n"
        anna = pool.submit(fourfall, "duel", shared, "--text", input=lines)
        assert stranger.pair().hear(3).text == "Back in 20 minutes"
        stranger.say("MOVE 1 a1 0", "SAY Fine")
    assert "Stranger says: Fine" in anna.result().stdout
