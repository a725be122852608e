import sys
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from game.engine import format_moves
from game.errors import InputError
from game.files import lines
from game.files.journal import dump_match
from game.play.game_files import load_game_bytes
from game.store.folder import find_data_folder
from game.store.games import GameStore, new_key
from game.store.journal import key_of
from tests.games import HUMANS, match_of, play, resume_latest, start


@pytest.fixture
def path(folder):
    session = start(folder.path)
    table = session.new_game(HUMANS, 0)
    play(table, "a1 b2 c3")
    session.close()
    return table.journal.path


def resumed(folder):
    session = start(folder.path)
    table = resume_latest(session)
    return session, table


def test_a_torn_last_line_is_dropped_and_is_no_damage(folder, path):
    whole = path.read_bytes()
    last = whole.rindex(b"\n", 0, -1) + 1
    for torn in [whole[:cut] for cut in range(last, len(whole) - 1, 7)] + [
        whole[:last] + b"\0" * 80
    ]:
        path.write_bytes(torn)
        session, table = resumed(folder)
        play(table, "d4")
        session.close()
        assert format_moves(GameStore(folder).read(path).moves) == "a1 b2 d4"
        assert session.saves.folder.take_notices() == []


def test_a_damaged_journal_is_kept_and_restored_as_far_as_it_is_sound(folder, path):
    damaged = path.read_bytes().replace(b'"b2"', b'"b9"')
    path.write_bytes(damaged)
    session, table = resumed(folder)
    assert format_moves(table.match.moves) == "a1"
    assert next(path.parent.glob("*damaged*")).read_bytes() == damaged
    assert session.saves.folder.take_notices()[1] == "The game was restored up to ball 1."


def test_a_newer_journal_is_left_alone(folder, path):
    newer = path.read_bytes().replace(b'"format": 2', b'"format": 3')
    path.write_bytes(newer)
    session = start(folder.path)
    assert session.saves.latest_game() is None
    assert (path.read_bytes(), list(path.parent.glob("0*"))) == (newer, [path])
    assert "newer version" in session.saves.folder.take_notices()[0]


def test_a_journal_with_crlf_and_a_byte_order_mark_goes_on(folder, path):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    session, table = resumed(folder)
    play(table, "d4")
    assert (len(GameStore(folder).read(path).moves), session.saves.folder.take_notices()) == (4, [])


def test_a_game_that_one_copy_holds_is_not_offered_to_another(folder, path):
    first, _table = resumed(folder)
    second = start(folder.path)
    assert second.saves.latest_game() is None and second.saves.games.open(path) is None
    first.close()
    assert second.saves.latest_game().path == path


def test_the_latest_game_does_not_depend_on_the_clock(folder):
    clock = cycle(
        ["2031-01-01T00:00:00+00:00", "1970-01-01T00:00:00+00:00", "2026-05-05T00:00:00+00:00"]
    )
    session = start(folder.path, now=lambda: next(clock))
    keys = [session.new_game(HUMANS).journal.key for _ in range(5)]
    session.close()
    assert [key_of(path) for path in session.saves.games.paths()] == keys[::-1]


def test_old_games_move_to_the_archive_and_come_back_when_continued(folder):
    games, keys = folder.path / "games", [new_key() for _ in range(130)]
    games.mkdir(parents=True)
    for number, key in enumerate(keys, 940):
        (games / f"{number:06}-{key}.jsonl").write_bytes(lines.encode(dump_match(match_of("a1"))))
    session = start(folder.path)
    keys.append(session.new_game(HUMANS).journal.key)
    assert len(list(games.glob("*.jsonl"))) == 100
    assert [key_of(path) for path in session.saves.games.paths()] == keys[::-1]
    session.saves.games.open(session.saves.games.find(keys[0])).close()
    assert [key_of(path) for path in session.saves.games.paths()] == [keys[0], *keys[:0:-1]]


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
