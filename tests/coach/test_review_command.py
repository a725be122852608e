import json

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("a1 d4 a1 d1 a1 a4 a1\n")
    return path


def test_json(fourfall, game):
    record = json.loads(fourfall("review", game, "--json").stdout)
    expected = {"ball": 6, "kind": "missed_block", "better": "a1", "proven": True}
    assert record["deciding"].items() >= expected.items()
    assert record["slip"] == record["deciding"]
    assert record["slip"]["line"] == ["a1"]
    assert (record["lost_from"], record["slip"]["only_move"]) == (6, True)
    assert all(record["deciding"]["cost"] >= it["cost"] for it in record["mistakes"][1::2])
    assert [0 <= it <= 100 for it in record["accuracy"]] == [True, True]
    assert len(record["points"]) == 8
    assert record["points"][-1] == {"chance": 1, "proven": True, "best": None}


def test_text(fourfall, game):
    done = fourfall("review", game)
    assert (done.returncode, done.stderr) == (0, "")
    assert "  6 a4?? 100% ####" in done.stdout
    assert "Ball 6 by Blue gave away most." in done.stdout


def test_a_missing_file_is_bad_input(fourfall, tmp_path):
    done = fourfall("review", tmp_path / "nothing.txt")
    assert (done.returncode, done.stdout) == (2, "")
    assert "nothing.txt" in done.stderr
