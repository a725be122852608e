from collections import Counter

import pytest

from game.ai.search.book import book_values
from game.coach.rules.openings import OPENINGS, Drill, OwnGame, branches_at, opening_on
from game.engine import Board, Side, parse_moves, parse_peg
from game.engine.symmetry import SYMMETRIES, canonical


@pytest.mark.parametrize("opening", OPENINGS, ids=lambda it: it.name)
def test_a_drill_teaches_sound_moves_and_takes_any_mirror_image(opening):
    mirrored, drill = [SYMMETRIES[5][peg] for peg in opening.pegs], Drill(opening)
    while not drill.is_done:
        board = drill.board
        if drill.takes_peg:
            image = canonical(Board.after(mirrored[: board.ball_count + 1]))[0]
            peg = max(it for it in board.legal_pegs if canonical(board.drop(it))[0] == image)
            values = book_values(board)
            assert not values or values[peg] >= max(values.values()) - 40
            drill.play(peg)
        else:
            drill.tick(1)
        assert drill.board.ball_count == board.ball_count + 1
    assert opening_on(drill.board) == opening


def test_a_try_that_leaves_the_line_is_not_played():
    drill = Drill(next(it for it in OPENINGS if it.side is Side.FIRST))
    drill.play(parse_peg("b2"))
    assert (drill.board, drill.tried) == (Board(), parse_peg("b2"))


def test_the_explorer_counts_mirror_images_as_one_and_keeps_the_sides_apart():
    games = [("a1 b2", Side.FIRST, 1), ("d4 c3", Side.FIRST, 0), ("d1 a1", Side.SECOND, 1)]
    own = [OwnGame(tuple(parse_moves(moves)), *rest) for moves, *rest in games]
    corner, *others = branches_at(Board(), own, Side.FIRST)
    assert (corner.pegs, corner.scores, len(others)) == ((0, 3, 12, 15), Counter({1: 1, 0: 1}), 2)
    replies = branches_at(Board.after(parse_moves("a4")), own, Side.FIRST)
    assert [(it.pegs, it.scores.total()) for it in replies if it.scores] == [
        ((parse_peg("b3"),), 2)
    ]
