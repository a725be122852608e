"""Endpoints on a real folder, stepped by hand."""

from random import Random

import pytest

from game.duel.protocol.endpoint import HANDSHAKE_PATIENCE, LONGEST_HANDSHAKE_STEP, Endpoint
from game.duel.protocol.message import MAX_NUMBER
from game.duel.transports import folder
from game.duel.transports.folder import Folder
from game.errors import InputError
from game.sharing.directory import Subfolder
from tests.duel.helpers import AT, move_files, needs_posix, sealed


class Side:
    def __init__(self, shared, name, invited=""):
        self.endpoint = Endpoint(
            name, Random(name), lambda: AT, lambda entry: None, invited=invited
        )
        self.folder = Folder(folder.move_files(shared))

    def step(self, now=0.0):
        self.response = self.folder.exchange(self.endpoint.request)
        self.endpoint.take(self.response, now)


def run(*sides, rounds=12, now=0.0):
    for _ in range(rounds):
        for side in sides:
            side.step(now)
    return [side.endpoint for side in sides]


def test_a_player_who_died_waiting_delays_nobody(tmp_path):
    run(Side(tmp_path, "Ghost"))
    ghost = move_files(tmp_path)
    anna, ben = run(Side(tmp_path, "Anna"), Side(tmp_path, "Ben"))
    assert anna.series.match == ben.series.match
    assert set(ghost) < set(move_files(tmp_path))


def test_a_third_player_keeps_waiting_and_keeps_its_files(tmp_path):
    sides = [Side(tmp_path, name) for name in ("Anna", "Ben", "Cleo")]
    endpoints = run(*sides, rounds=20)
    (third,) = (it for it in endpoints if it.series is None)
    next(it for it in endpoints if it.series).close()
    run(*sides)
    assert move_files(tmp_path) == [f"{third.talk.me}.000"]
    assert len(list((tmp_path / "archiv").iterdir())) == 7


def stuck_at_a_ghost(shared):
    anna = Side(shared, "Anna")
    run(anna)
    run(Side(shared, "Ghost"), rounds=2)
    assert run(anna)[0].talk.partner
    return anna, anna.endpoint.talk


def test_a_stuck_handshake_is_left_soon_for_another_player(tmp_path):
    anna, stuck = stuck_at_a_ghost(tmp_path)
    ben = Side(tmp_path, "Ben")
    assert run(anna, ben, now=HANDSHAKE_PATIENCE - 1)[0].talk is stuck
    one, other = run(anna, ben, rounds=20, now=HANDSHAKE_PATIENCE)
    assert one.series.match == other.series.match


def test_without_another_player_a_stuck_handshake_begins_again_late(tmp_path):
    anna, stuck = stuck_at_a_ghost(tmp_path)
    assert run(anna, now=LONGEST_HANDSHAKE_STEP - 1)[0].talk is stuck
    talk = run(anna, now=LONGEST_HANDSHAKE_STEP)[0].talk
    assert (talk.me != stuck.me, talk.partner) == (True, None)
    assert not [name for name in move_files(tmp_path) if name.startswith(stuck.me)]


def pairs(*sides):
    paired = [it.series.match.setup.seats for it in run(*sides, rounds=20) if it.series]
    return {(first.name, second.name) for first, second in paired}


@pytest.mark.parametrize("invited", ["", "anna"], ids=["plain", "inviting back"])
def test_only_the_invited_player_takes_an_invitation(tmp_path, invited):
    anna, cleo = Side(tmp_path, "Anna", "JÖRG"), Side(tmp_path, "Cleo")
    assert pairs(anna) == pairs(anna, cleo) == set()
    assert pairs(anna, cleo, Side(tmp_path, "Jörg", invited)) == {("Anna", "Jörg")}


def test_one_of_those_who_wait_can_be_chosen(tmp_path):
    waiting = [Side(tmp_path, name) for name in ("Anna", "Ben")]
    for side in waiting:  # neither looks again before Cleo has come
        run(side, rounds=2)
    cleo = Side(tmp_path, "Cleo", "Anna")
    run(cleo, rounds=2)
    assert pairs(cleo, waiting[0]) == {("Anna", "Cleo")}


def test_an_invitation_never_times_out_and_can_be_withdrawn(tmp_path):
    anna, ben = Side(tmp_path, "Anna", "Ben"), Side(tmp_path, "Ben", "Anna")
    run(anna)
    knocked = run(ben)[0].talk
    assert run(ben, now=1e9)[0].talk is knocked and knocked.partner
    anna.endpoint.close()
    run(anna, ben)
    assert move_files(tmp_path) == [f"{ben.endpoint.talk.me}.000"]


def test_a_confirmation_that_crosses_a_withdrawal_frees_both(tmp_path):
    anna, ben = Side(tmp_path, "Anna"), Side(tmp_path, "Ben")
    for side in (anna, ben, anna, ben):
        run(side, rounds=4)
    first_id = ben.endpoint.talk.me
    ben.step(now=LONGEST_HANDSHAKE_STEP)
    assert ben.endpoint.talk.has_closed
    anna.step()
    anna.endpoint.tell_presence(away=True)
    anna.step()
    run(ben)
    run(anna, ben, rounds=20)
    assert anna.endpoint.series.match == ben.endpoint.series.match
    assert not [name for name in move_files(tmp_path) if name.startswith(first_id)]


def test_a_knock_is_withdrawn_at_once_when_the_other_gives_up(tmp_path):
    anna, ben = Side(tmp_path, "Anna"), Side(tmp_path, "Ben")
    run(anna)
    run(ben, rounds=2)
    assert run(anna)[0].talk.partner
    ben.endpoint.close()
    run(ben, anna)
    assert move_files(tmp_path) == [f"{anna.endpoint.talk.me}.000"]


def test_names_are_matched_in_lower_case_too(tmp_path):
    (tmp_path / "ZUEGE").mkdir()
    sides = Side(tmp_path, "Anna"), Side(tmp_path, "Ben")
    for _ in range(12):
        for side in sides:
            side.step()
            for path in (tmp_path / "ZUEGE").iterdir():
                path.rename(path.with_name(path.name.lower()))
    assert sides[0].endpoint.series.match == sides[1].endpoint.series.match
    sides[0].endpoint.close()
    run(*sides)
    assert list((tmp_path / "ZUEGE").iterdir()) == []


@pytest.mark.slow
def test_ten_thousand_stray_files_are_passed_over_in_bounded_steps(tmp_path, monkeypatch):
    moves = tmp_path / "zuege"
    moves.mkdir()
    patterns = ("{:08X}.000", "{:08X}.004", "photo {}.jpg", "{:08X}.sync-conflict-20310517.000")
    strays = {patterns[n % 4].format(n) for n in range(10_000)}
    for name in strays:
        (moves / name).write_bytes(b"rubbish\n")
    reads, real_read = [], Subfolder.read
    monkeypatch.setattr(Subfolder, "read", lambda *args: reads.append(1) or real_read(*args))
    sides = Side(tmp_path, "Anna"), Side(tmp_path, "Ben")
    for side in sides * 22:
        reads.clear()
        side.step()
        assert len(reads) <= 300
        assert len(side.response.ignored) <= 5
    assert sides[0].endpoint.series.match == sides[1].endpoint.series.match
    sides[0].endpoint.close()
    run(*sides)
    assert {path.name for path in moves.iterdir()} == strays


def test_a_waiting_player_of_a_newer_version_is_reported(tmp_path):
    anna = Side(tmp_path, "Anna")
    run(anna)
    (tmp_path / "zuege" / "7A000000.000").write_bytes(sealed("FOURFALL 2 x", "HELLO"))
    run(anna)
    assert list(map(str, anna.response.ignored)) == [
        "7A000000.000, line 1: protocol version 2 needs a newer Fourfall"
    ]
    assert anna.endpoint.talk.partner is None


@needs_posix
@pytest.mark.parametrize("name", ["zuege", "archiv"])
def test_a_linked_subfolder_is_not_followed(tmp_path, name):
    shared, outside = tmp_path / "shared", tmp_path / "outside"
    shared.mkdir()
    outside.mkdir()
    (shared / name).symlink_to(outside)
    sides = Side(shared, "Anna"), Side(shared, "Ben")
    run(*sides)
    if name == "archiv":
        sides[0].endpoint.close()
        run(*sides)
    assert "it is a link or a file" in sides[1].response.problem.reason
    assert list(outside.iterdir()) == []


@needs_posix
def test_links_planted_under_the_own_next_names_are_not_written_through(tmp_path):
    shared, victim = tmp_path / "shared", tmp_path / "victim"
    victim.write_text("mine")
    sides = Side(shared, "Anna"), Side(shared, "Ben")
    anna, ben = run(*sides)
    for extension in ("TMP", "003"):
        (shared / "zuege" / f"{anna.talk.me}.{extension}").symlink_to(victim)
    anna.resign()
    run(*sides)
    assert ben.series.match.ending
    assert victim.read_text() == "mine"


def test_the_author_replaces_its_own_damaged_file(tmp_path):
    sides = Side(tmp_path, "Anna"), Side(tmp_path, "Ben")
    run(sides[0])
    anna, ben = run(*sides)
    anna.move(5)
    run(sides[0])
    path = tmp_path / "zuege" / anna.talk.sent[-1].file
    path.write_bytes(path.read_bytes().replace(b"b2", b"b3"))
    assert "checksum" in run(sides[1])[0].fault.reason
    run(*sides, rounds=110)
    assert (ben.fault, ben.series.match.moves) == (None, (5,))


def test_message_numbers_never_run_out_within_a_game(tmp_path):
    sides = Side(tmp_path, "Anna"), Side(tmp_path, "Ben")
    anna = run(*sides)[0]
    for number in range(1200):
        anna.tell_presence(away=number % 2 == 0)
    assert len(anna.talk.sent) + 32 + 2 <= MAX_NUMBER
    anna.resign()
    with pytest.raises(InputError, match="start a new duel"):
        anna.offer_rematch()
