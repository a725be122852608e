"""The journal's formats, against files that are never edited."""

from pathlib import Path

import pytest

from game.engine.actions import DUEL, TYPED, Seat, Terms, TimeControl
from game.errors import InputError
from game.files import lines
from game.files.journal import load_match
from tests.games import dump_match

SAMPLES = Path(__file__).parents[1] / "samples"
FORMAT_2 = Path(__file__).parent / "samples" / "lost-on-time.jsonl"


def records(path):
    return list(lines.parse(path.read_bytes()))


def test_the_sample_of_format_2_is_read_and_written_alike():
    match = load_match(records(FORMAT_2))
    assert match.setup.terms == Terms(rated=True, clock=TimeControl(60, 2))
    assert match.setup.seats == (Seat("Spieler 1", guest=True), Seat("Echo", "sparring", 2, 1000))
    assert (match.moves, match.winner, match.time_left(0), match.assisted) == ((0, 15), 1, 0, True)
    assert lines.encode(dump_match(match)) == FORMAT_2.read_bytes().replace(b"\r", b"")


def test_format_1_loses_nothing_in_format_2():
    games = {path: load_match(records(path)) for path in SAMPLES.glob("format-1/games/*")}
    assert [load_match(dump_match(match)) for match in games.values()] == list(games.values())
    assert [dump_match(it)[0]["format"] for it in games.values() if it.setup.mode == DUEL] == [2]


def test_a_format_1_game_without_a_date_was_typed():
    setup = records(FORMAT_2)[0] | {"format": 1, "at": ""}
    assert load_match([setup]).setup.mode == TYPED


@pytest.mark.parametrize("field", ["mode", "terms"])
def test_format_2_must_state_its_terms(field):
    setup = records(FORMAT_2)[0]
    del setup[field]
    with pytest.raises(InputError, match=field):
        load_match([setup])
