import json
import os
import sys

import pytest

from game.cli import main
from game.engine.actions import Seat
from tests.players.helpers import game, played, rows, saves_in


def test_players_are_listed_best_first_with_their_records(fourfall, folder):
    saves = saves_in(folder.path)
    played(saves, game("Иван", "expert"))
    played(saves, game("Anna", Seat("Иван"), wins=False))
    first, second = json.loads(fourfall("players", "--json").stdout)
    counts = [[it[key] for key in ("name", "won", "drawn", "lost")] for it in (first, second)]
    assert counts == [["Иван", 2, 0, 0], ["Anna", 0, 0, 1]]
    assert first["rating"] == saves.players.record("Иван").rating.whole > second["rating"]
    assert second["people"] == {"Иван": {"won": 0, "drawn": 0, "lost": 1}}
    line = fourfall("players").stdout.splitlines()[1]
    assert line.split() == ["Иван", f"{first['rating']}?", "2", "0", "0"]


def test_renaming_merging_and_removing(fourfall, folder):
    saves = saves_in(folder.path)
    for name in ("Ana", "Anna", "Ben"):
        played(saves, game(name))
    done = fourfall("players", "rename", "ana", "anna")
    assert done.stdout == "Ana and Anna were merged into one player, Anna.\n"
    assert fourfall("players", "remove", "Ben").returncode == 0
    done = fourfall("players", "rename", "Ben", "Benno")
    assert done.returncode == 2 and "no player called 'Ben'" in done.stderr
    again = saves_in(folder.path)
    assert (rows(again), again.players.names()) == (["Anna", "Anna"], ["Anna"])


def test_a_new_folder_has_no_players_and_stays_empty(fourfall, folder):
    assert fourfall("players", "--json").stdout == "[]\n" and not folder.path.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "left"), [("n", ["Anna", "Ana"]), ("y", ["Anna"])])
@pytest.mark.parametrize(
    ("edit", "asked"), [("rename Ana Anna", "one player"), ("remove Ana", "Remove Ana?")]
)
def test_at_a_terminal_what_cannot_be_undone_is_asked_about(
    folder, monkeypatch, capsys, edit, asked, answer, left
):
    saves = saves_in(folder.path)
    for name in ("Ana", "Anna"):
        played(saves, game(name))
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "w") as typing, os.fdopen(terminal) as stdin:
        print(answer, file=typing, flush=True)
        monkeypatch.setattr(sys, "stdin", stdin)
        assert main(["players", *edit.split()]) == (answer == "n")
    assert asked in capsys.readouterr().err and saves_in(folder.path).players.names() == left


@pytest.mark.parametrize("name", ["Player 2", "Spieler 1", "?"])
def test_nobody_is_renamed_into_a_guest(folder, capsys, name):
    played(saves_in(folder.path), game("Anna"))
    assert main(["players", "rename", "Anna", name]) == 2 and "guest" in capsys.readouterr().err
    assert saves_in(folder.path).players.names() == ["Anna"]


def test_a_wrong_data_folder_is_not_taken_for_an_empty_one(tmp_path, capsys):
    backup = tmp_path / "my.db"
    assert main(["backup", str(backup), f"--data-dir={tmp_path / 'typo'}"]) == 2
    assert "nothing is saved" in capsys.readouterr().err and not backup.exists()
    backup.touch()
    assert main(["players", f"--data-dir={backup}"]) == 2
    assert "not a data folder" in capsys.readouterr().err
