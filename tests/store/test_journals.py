import sys
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from game.errors import InputError
from game.play.game_files import load_game_bytes
from game.store.location import find_data_folder
from tests.games import HUMANS, journal_file, play, resume_latest, start


@pytest.fixture
def path(folder):
    session = start(folder.path)
    table = session.new_game(HUMANS, 0)
    play(table, "a1 b2 c3")
    session.close()
    return journal_file(folder.path, table.journal.key)


def test_a_game_that_one_copy_holds_is_not_offered_to_another(folder, path):
    key = resume_latest(first := start(folder.path)).journal.key
    second = start(folder.path)
    assert second.saves.latest_game() is None and second.saves.games.open(key) is None
    first.close()
    assert second.saves.latest_game().key == key


def test_the_latest_game_does_not_depend_on_the_clock(folder):
    clock = cycle(
        ["2031-01-01T00:00:00+00:00", "1970-01-01T00:00:00+00:00", "2026-05-05T00:00:00+00:00"]
    )
    session = start(folder.path, now=lambda: next(clock))
    keys = [session.new_game(HUMANS).journal.key for _ in range(5)]
    session.close()
    assert session.saves.games.newest() == keys[::-1]


def test_a_mangled_journal_gives_a_game_or_a_plain_message(path):
    rng, whole, refused = Random(5), path.read_bytes(), 0
    for _ in range(1500):
        data = bytearray(whole)
        for _edit in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(3)] = rng.choice(
                [b"", b"9", b"-", b'"', b"\n", b"\xff", b"\0", b"[", b"1e999"]
            )
        try:
            assert len(load_game_bytes(bytes(data)).match.moves) <= 3
        except InputError as error:
            assert str(error).isprintable()
            refused += 1
    assert refused > 500


def test_where_the_data_folder_is(tmp_path, monkeypatch):
    assert find_data_folder(str(tmp_path / "chosen")) == tmp_path / "chosen"
    assert find_data_folder() == tmp_path / "data"
    monkeypatch.delenv("FOURFALL_DATA_DIR")
    assert find_data_folder() == Path(__file__).resolve().parents[2] / "saves"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "fourfall"))
    assert find_data_folder().name == "fourfall" and not (tmp_path / "saves").exists()
    (tmp_path / "saves").mkdir()
    assert find_data_folder() == tmp_path.resolve() / "saves"
