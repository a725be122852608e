import json

import pytest

from tests.games import HUMANS, UP_A_PEG, play, start


@pytest.fixture
def stored(fourfall):
    def read(*words):
        lists = json.loads(fourfall("scores", "--json", *words).stdout)
        return {name: [(e["name"], e["score"]) for e in entries] for name, entries in lists.items()}

    return read


def win(path, name):
    arcade = start(path)
    play(arcade.new_game(HUMANS, 0), UP_A_PEG)
    arcade.sign(name)
    arcade.close()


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


@pytest.mark.parametrize("words", [("--lang", "de"), ("--lang", "en"), ("--json",)])
def test_what_scores_prints_can_be_imported(fourfall, stored, folder, tmp_path, words):
    for name in ("Player 1", "Dr. Иван Jr.", "Player 1"):
        win(folder.path, name)
    before = stored()
    (file := tmp_path / "printed").write_text(fourfall("scores", *words).stdout, "utf-8")
    for data in (tmp_path / "elsewhere", folder.path):
        assert fourfall("scores", "import", file, "--data-dir", data).returncode == 0
        assert stored("--data-dir", data) == before


def test_another_machines_scores_bring_their_games_and_verify(fourfall, stored, folder, tmp_path):
    win(folder.path, "Here")
    win(tmp_path / "other", "There")
    (tmp_path / "typed").write_text("HEINZ 678")
    for file in ("other/highscores.json", "other/highscores.json", "typed"):
        fourfall("scores", "import", tmp_path / file)
    assert stored()["eternal"] == [("Here", 7600), ("There", 7600), ("HEINZ", 678)]
    done = fourfall("scores", "verify")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "2 ok, 1 unchecked, 0 wrong.")


def test_verify_finds_an_edited_score(fourfall, folder):
    win(folder.path, "Anna")
    file = folder.path / "highscores.json"
    file.write_text(file.read_text("utf-8").replace("7600", "97600"), "utf-8")
    done = fourfall("scores", "verify")
    assert done.returncode == 1 and "Anna 97600: WRONG, its game scores 7600" in done.stdout


@pytest.mark.parametrize("text", ["HEINZ 678\nNICKI\n", '{"format": 2}', '{"volume": 3}', "{"])
def test_a_bad_file_imports_nothing(fourfall, folder, tmp_path, text):
    (file := tmp_path / "bad").write_text(text)
    done = fourfall("scores", "import", file)
    assert (done.returncode, done.stdout) == (2, "") and not folder.path.exists()
