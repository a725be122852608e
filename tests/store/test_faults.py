"""Kills at every step of a save, and a disk that fills up."""

import shutil
import sys
from itertools import count

import pytest

from game.engine.actions import Seat
from game.highscore.lists import ListName
from game.players.verify import fault_in
from tests.games import HUMANS, UP_A_PEG, lay, match_of, play, resume_latest, start
from tests.players.helpers import rows, saves_in
from tests.store.killing import killed_at

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits")


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("stride", [11, pytest.param(1, marks=pytest.mark.slow)])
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
        lists = after.saves.results.rankings()
        names = [entry.name for entry in lists[ListName.ETERNAL]]
        state = (len(after.saves.latest_game().match.moves), names[:-1])
        assert state in [(6, []), (7, ["Anna"]), (7, ["Signed"])] and names[-1] == "Earlier"
        assert [entry.name for entry in lists[ListName.PERSONAL]] == names
        assert [entry.name for entry in lists[ListName.FASTEST]] == names[:-1]
        wins = (it.against("classic2").wins for it in after.saves.results.summary.records.values())
        assert sum(wins) == len(names) - 1
        assert not [*data.rglob("*.tmp"), *data.glob("locks/*[0-9]*")]
        assert (
            not any(map(fault_in, lists[ListName.ETERNAL]))
            and not after.saves.folder.take_notices()
        )
        if state not in seen:
            seen.append(state)
        assert state == seen[-1]  # a later kill never shows an earlier state
        if not killed:
            break
    assert len(seen) == 3 and step > 50


@pytest.mark.parametrize("room", [0, 300, 700])
def test_on_a_full_disk_the_game_says_so_and_catches_up_later(folder, room):
    import resource

    session = start(folder.path)
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    session.sign("Earlier")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))  # writes past it really fail
    try:
        play(session.play_again(), UP_A_PEG)
        session.sign("Meanwhile")
        play(session.play_again(), "b2")
        meanwhile = start(folder.path).saves.results.rankings()[ListName.ETERNAL]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [entry.name for entry in meanwhile] == ["Earlier"]
    assert not session.is_saved and "Cannot save" in session.saves.folder.take_notices()[0]
    session.tick(10.0, visible=False)
    assert session.is_saved
    after = start(folder.path)
    assert [entry.name for entry in after.saves.results.rankings()[ListName.ETERNAL]] == [
        "Earlier",
        "Meanwhile",
    ]
    assert [len(after.saves.games.read(path).moves) for path in after.saves.games.paths()] == [
        1,
        7,
        7,
    ]


def test_a_win_signed_on_a_disk_that_fills_is_entered_at_the_next_start(folder):
    import resource

    session = start(folder.path)
    for _ in range(4):  # until the ledger is larger than a journal
        play(session.new_game(HUMANS, 0), UP_A_PEG)
        session.sign("Earlier")
    play(table := session.new_game(HUMANS, 0), UP_A_PEG[:-3])
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (table.journal.path.stat().st_size + 200, limits[1]))
    try:
        play(table, "a1")
        session.sign("Zoe")
        session.close()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not session.is_saved
    assert rows(saves_in(folder.path)) == ["Earlier"] * 4 + ["Zoe"]
