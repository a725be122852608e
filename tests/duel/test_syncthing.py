"""A whole game through a real sync tool."""

import pytest

from tests.duel.helpers import Processes, journals, move_files, result_of, until
from tests.syncthing import synced


@pytest.mark.slow
def test_syncthing_carries_a_whole_game(tmp_path):
    folders = [tmp_path / "shared-anna", tmp_path / "shared-ben"]
    with synced(*folders), Processes() as processes:
        anna = processes.headless(folders[0], "Anna", "--data-dir", tmp_path / "a", opponent="hard")
        until(lambda: move_files(folders[1]))
        ben = processes.headless(folders[1], "Ben", "--data-dir", tmp_path / "b")
        first, second = result_of(anna), result_of(ben)
    assert (first.pop("side"), second.pop("side")) == ("first", "second")
    assert first == second
    assert first["result"] != "open"
    assert journals(tmp_path / "a") == journals(tmp_path / "b") != []
    assert [path for folder in folders for path in folder.rglob("*sync-conflict*")] == []
