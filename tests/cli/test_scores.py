import json
import shutil

import pytest

from game.cli import main
from game.engine.actions import Seat
from game.highscore.lists import Entry
from game.play.journals import new_key
from tests.games import HUMANS, UP_A_PEG, play, start
from tests.players.helpers import enter, game, played, rows, saves_in
from tests.release.helpers import SAMPLE


@pytest.fixture
def stored(fourfall):
    def read(*words):
        lists = json.loads(fourfall("scores", "--json", *words).stdout)
        return {name: [(e["name"], e["score"]) for e in entries] for name, entries in lists.items()}

    return read


def win(path, name):
    session = start(path)
    play(session.new_game(HUMANS, 0), UP_A_PEG)
    session.sign(name)
    session.close()


def test_a_doubtful_line_stops_an_import_unless_all_is_taken(fourfall, tmp_path):
    (file := tmp_path / "list.txt").write_text("Weihnachten 1995\nHEINZ 678\nNICKI 445\n")
    done = fourfall("scores", "import", file)
    assert (done.returncode, "line 1, 'Weihnachten 1995'" in done.stderr) == (2, True)
    assert "New on the lists: 3." in fourfall("scores", "import", file, "--all").stdout


def test_importing_a_typed_list_twice_adds_nothing(fourfall, stored, tmp_path):
    (file := tmp_path / "list.csv").write_bytes(
        "JÖRG;678\nJörg;678\nNICKI;1.445\n".encode("cp1252")
    )
    assert "New on the lists: 3." in fourfall("scores", "import", file).stdout
    assert "New on the lists: 0." in fourfall("scores", "import", file).stdout
    assert stored() == {
        "eternal": [("NICKI", 1445), ("JÖRG", 678), ("Jörg", 678)],
        "personal": [("NICKI", 1445), ("JÖRG", 678)],
        "fastest": [],
    }


@pytest.mark.parametrize("words", [*(("--lang", it) for it in ("de", "en", "ja")), ("--json",)])
@pytest.mark.slow
def test_what_scores_prints_can_be_imported(fourfall, stored, folder, tmp_path, words):
    for name in ("Player 1", "Dr. Иван Jr.", "Player 1"):
        win(folder.path, name)
    before = stored()
    (file := tmp_path / "printed").write_text(fourfall("scores", *words).stdout, "utf-8")
    for data in (tmp_path / "elsewhere", folder.path):
        assert fourfall("scores", "import", file, "--data-dir", data).returncode == 0
        assert stored("--data-dir", data) == before


@pytest.mark.slow
def test_another_machines_scores_bring_their_games_and_verify(fourfall, stored, folder, tmp_path):
    win(folder.path, "Here")
    win(tmp_path / "other", "There")
    (tmp_path / "typed").write_text("HEINZ 678")
    for file in ("other/highscores.json", "other/highscores.json", "typed"):
        fourfall("scores", "import", tmp_path / file)
    assert stored()["eternal"] == [("Here", 7600), ("There", 7600), ("HEINZ", 678)]
    done = fourfall("scores", "verify")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "2 ok, 1 unchecked, 0 wrong.")


def test_an_edited_score_changes_nothing_here_and_is_found_out_elsewhere(
    fourfall, folder, tmp_path
):
    win(folder.path, "Anna")
    file, elsewhere = folder.path / "highscores.json", ("--data-dir", tmp_path / "elsewhere")
    file.write_text(file.read_text("utf-8").replace("7600", "97600"), "utf-8")
    assert fourfall("scores", "import", file, *elsewhere).returncode == 0
    done = fourfall("scores", "verify", *elsewhere)
    assert done.returncode == 1 and "Anna 97600: WRONG, its game scores 7600" in done.stdout
    assert fourfall("scores", "verify").stdout.startswith("Anna 7600: ok")
    assert "97600" not in file.read_text("utf-8")


@pytest.mark.parametrize("text", ["HEINZ 678\nNICKI\n", '{"format": 2}', '{"volume": 3}', "{"])
def test_a_bad_file_imports_nothing(fourfall, folder, tmp_path, text):
    (file := tmp_path / "bad").write_text(text)
    done = fourfall("scores", "import", file)
    assert (done.returncode, done.stdout) == (2, "") and not folder.path.exists()


def test_verify_finds_a_rung_that_the_opponent_does_not_have(fourfall, folder):
    played(saves_in(folder.path), game("Anna", Seat("Pip", "classic1", 99)))
    done = fourfall("scores", "verify")
    assert done.returncode == 1 and "WRONG, Pip does not play on rung 99" in done.stdout


def test_verify_finds_the_games_of_rows_far_down_the_personal_list(fourfall, folder):
    saves = saves_in(folder.path)
    played(saves, game("Anna"))
    enter(saves, *(Entry(new_key(), f"Name {n}", 99999, rung=9) for n in range(100)))
    assert '"journal"' not in (folder.path / "highscores.json").read_text("utf-8")
    assert fourfall("scores", "verify").stdout.endswith("1 ok, 100 unchecked, 0 wrong.\n")


def test_a_dry_run_prints_the_rows_and_changes_nothing(fourfall, folder, tmp_path):
    shutil.copytree(SAMPLE / "data", folder.path)  # not even migrated

    def files():
        return {path: path.is_file() and path.read_bytes() for path in folder.path.rglob("*")}

    before = files()
    (file := tmp_path / "list").write_text("WILMA 1.445\nFRED 12\n")
    done = fourfall("scores", "import", file, "--dry-run", "--lang", "en")
    assert done.stdout.startswith("WILMA 1445\nFRED 12\n") and "lists: 2." in done.stdout
    assert (done.returncode, files()) == (0, before)


def test_a_removed_entry_stays_away_but_an_import_can_be_made_again(fourfall, folder, tmp_path):
    saves = saves_in(folder.path)
    anna, ben = (played(saves, game(name)) for name in ("Anna", "Ben"))
    shutil.copy(folder.path / "highscores.json", earlier := tmp_path / "earlier.json")
    (typed := tmp_path / "typed").write_text("HEINZ 678")
    steps = [
        (("remove", anna, "no-such-id"), 2, ["Anna", "Ben"]),
        (("remove", anna), 0, ["Ben"]),
        (("import", earlier), 0, ["Ben"]),
        (("import", typed), 0, ["Ben", "HEINZ"]),
        (("remove", "--last-import"), 0, ["Ben"]),
        (("remove", "--last-import"), 2, ["Ben"]),
        (("rebuild",), 0, ["Ben"]),
        (("import", typed), 0, ["Ben", "HEINZ"]),
        (("rename", ben, "Benno"), 0, ["Benno", "HEINZ"]),
        (("remove",), 2, ["Benno", "HEINZ"]),
    ]
    for words, status, names in steps:
        assert (main(["scores", *map(str, words)]), rows(saves_in(folder.path))) == (status, names)


def test_rebuild_enters_a_game_that_was_copied_in(fourfall, folder, tmp_path):
    played(saves_in(folder.path), game("Anna"))
    played(saves_in(tmp_path / "other"), game("Ben", "expert"))
    (box := folder.path / "games" / "archive" / "0000").mkdir(parents=True)
    shutil.copy(next(tmp_path.glob("other/games/*.jsonl")), box)
    assert fourfall("scores", "rebuild").returncode == 0
    assert rows(saves_in(folder.path)) == ["Ben", "Anna"]


def test_a_change_that_cannot_be_saved_fails(fourfall, folder, tmp_path):
    key = played(saves_in(folder.path), game("Anna"))
    shutil.rmtree(locks := folder.path / "locks")
    locks.touch()
    done = fourfall("scores", "remove", key)
    assert (done.returncode, done.stdout) == (1, "") and "nothing was changed" in done.stderr
    locks.unlink()
    assert rows(saves_in(folder.path)) == ["Anna"]


def test_a_game_that_cannot_be_replayed_is_not_kept_and_its_entry_is_wrong(
    fourfall, folder, tmp_path
):
    entry = {"id": new_key(), "name": "Anna", "score": 5}
    games = [{"id": entry["id"], "journal": [{"at": "x" * 3_500_000}]}]
    (file := tmp_path / "list.json").write_text(json.dumps({"eternal": [entry], "games": games}))
    assert fourfall("scores", "import", file).returncode == 0
    assert "WRONG, the game that came with it" in fourfall("scores", "verify").stdout
    assert max(path.stat().st_size for path in folder.path.glob("*.*")) < 1_000_000
