"""`game.engine.__all__`, as programs written against the release use it."""

import pytest

from game import engine
from game.engine import LINES, Board, InputError, Line, LineKind, Side


def test_the_names_are_still_public():
    functions = ("cell_name", "format_moves", "parse_moves", "parse_peg", "peg_name")
    kinds = ("Board", "InputError", "Line", "LineKind", "Side")
    assert set(engine.__all__) >= {*functions, *kinds, "LINES"}


def test_a_board():
    board = Board.after(engine.parse_moves("a1 d4 a1 d1 a1 a4"))
    first, second = 1 | 1 << 16 | 1 << 32, 1 << 15 | 1 << 3 | 1 << 12
    assert {board} == {Board(first=first, second=second)}
    assert (board.first, board.balls(Side.SECOND), board.occupied) == (
        first,
        second,
        first | second,
    )
    assert (board.ball_count, board.turn, board.turn.other) == (6, Side.FIRST, Side.SECOND)
    assert (board.landing(0), board.threats(Side.FIRST)) == (48, 1 << 48)
    assert (board.playable.bit_count(), board.legal_pegs) == (16, list(range(16)))
    assert (board.winner, board.is_over, board.winning_lines) == (None, False, [])
    won = board.drop(engine.parse_peg("A1"))
    assert (won.winner, won.is_over) == (Side.FIRST, True)
    assert (won.landing(0), won.legal_pegs) == (None, [])
    assert won.winning_lines == [Line(LineKind.PEG, (0, 16, 32, 48), first | 1 << 48)]
    assert (Board().ball_count, list(Side)) == (0, [0, 1])


def test_the_lines():
    counts = {kind.name: sum(line.kind is kind for line in LINES) for kind in LineKind}
    assert counts == {
        "ROW": 16,
        "COLUMN": 16,
        "PEG": 16,
        "DIAGONAL": 8,
        "RISING_ROW": 8,
        "RISING_COLUMN": 8,
        "CORNER_TO_CORNER": 4,
    }
    assert LINES[0] == (LineKind((1, 0, 0)), (0, 1, 2, 3), 15)


def test_notation():
    assert (engine.peg_name(9), engine.cell_name(25), engine.parse_peg("b3")) == ("b3", "b3/2", 9)
    assert engine.format_moves([0, 15]) == "a1 d4"
    assert engine.parse_moves("Our game\n1. a1, D4; 2) b3 # so far") == [0, 15, 9]
    assert engine.parse_moves("a1 d4", title=False) == [0, 15]
    assert engine.parse_moves("") == []


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: engine.parse_peg("e1"),
        lambda: engine.parse_moves("Our game\na1", title=False),
        lambda: engine.parse_moves("a1 a1 a1 a1 a1"),
        lambda: engine.parse_moves("a1 d4 a1 d1 a1 a4 a1 b2"),
        lambda: Board().drop(16),
    ],
)
def test_bad_notation_and_illegal_moves_raise_a_value_error(attempt):
    with pytest.raises(InputError) as caught:
        attempt()
    assert isinstance(caught.value, ValueError)
