"""A whole season through a real sync tool, with members on both sides of it."""

import time

import pytest

from tests.league import referee
from tests.league.helpers import Commands
from tests.syncthing import synced


@pytest.mark.slow
def test_syncthing_carries_a_whole_season(tmp_path, capsys):
    here, there = sides = [Commands(tmp_path / name, capsys) for name in ("here", "there")]
    deadline = time.monotonic() + 900

    def patiently():
        while time.monotonic() < deadline:
            yield time.sleep(1)
        pytest.fail("the season is stuck")

    with synced(here.shared, there.shared):
        here("master", "new")
        here("Anna", "join", "--name", "Anna", "--as", "hard")
        next(_ for _ in patiently() if any(there.shared.glob("runden/*.json")))
        for name in ("Ben", "Cem"):
            there(name, "join", "--name", name, "--as", "easy")
        next(_ for _ in patiently() if len(list(here.shared.glob("zuege/*.TXT"))) == 3)
        here("master", "start")
        for _second in patiently():
            for side, name in ((here, "Anna"), (there, "Ben"), (there, "Cem")):
                side(name, "play", "--headless")
            assert "Set aside" not in here("master", "run")
            if there.table()["finished"]:
                break
    referee.check_table(there.table())
    assert here.table() == there.table() and len(here.table()["games"]) == 6
    assert [path for side in sides for path in side.shared.glob("runden/*conflict*")] == []
