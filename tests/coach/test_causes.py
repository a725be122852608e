from random import Random

import pytest

from game.coach import explanations
from game.coach.rules.causes import CauseKind, cause_of
from game.coach.rules.mistakes import Mistake, MistakeKind
from game.coach.screens.pictures import of_mistake
from game.engine import Board, parse_moves
from game.engine.geometry import LINES_THROUGH
from game.wording.cast import Cast
from tests.games import random_boards


def mistake_of(board, wrong, better):
    kind, outlooks = (
        MistakeKind.ESTIMATED_DROP,
        {"outlook": wrong[1:], "better_outlook": better[1:]},
    )
    return Mistake(board, kind, wrong[0], better[0], "unknown", 0.2, chance=0.5, **outlooks)


@pytest.mark.parametrize(
    ("moves", "wrong", "better", "said"),
    [
        ("a1 d1", "b1 a4", "a4 d4", "b1 lies on four lines, while a corner cell with seven was"),
        ("a1 d1 a4 d4", "b2 b2", "b1 a2", "b2 opened the centre cell right above it"),
        ("a1 d1 a4 d4", "a2 a3", "b1 a2", "a2 spent a threat too early: one block on a3"),
        ("d1 a4 a1 d4 c4 c1 c1 c4 c4", "d4 d4", "d1 d1", "d4 opened layer 3"),
        ("d1 a4 a1 d4 c4 c1 c1 c4 c4", "d4 b4", "c1 b4", "d4 passed up a free cell on layer 3"),
        ("d1 a4 a1 d4 c4 c1 c1 c4 c4", "d4 b4", "d1 b4", "d4 spoils fewer of the other side's"),
        ("d2 d2 d4 d3 a1 d3 b3 d4 a4", "d1 d1", "b1 c1", "d1 gave up the threat right above it"),
    ],
)
def test_a_cause_in_words(moves, wrong, better, said):
    lines = (
        tuple(parse_moves(it, start=Board.after(parse_moves(moves)))) for it in (wrong, better)
    )
    mistake = mistake_of(Board.after(parse_moves(moves)), *lines)
    assert said in explanations.explanation(mistake, Cast(("Anna", "Lotte"), you=0))


def quiet_line(board, rng):
    pegs = []
    while len(pegs) < 6 and (
        open_ := [it for it in board.legal_pegs if not board.drop(it).is_over]
    ):
        pegs.append(rng.choice(open_))
        board = board.drop(pegs[-1])
    return tuple(pegs)


def test_every_cause_is_true_of_the_board():
    rng, seen = Random(1), set()
    for board in random_boards(3, 300):
        if board.is_over or not all(lines := (quiet_line(board, rng), quiet_line(board, rng))):
            continue
        mistake = mistake_of(board, *lines)
        if lines[0][0] == lines[1][0] or not (cause := cause_of(mistake)):
            continue
        kind, cell, move, side = cause.kind, cause.cell, cause.move, board.turn
        seen.add(kind)
        if "strong" in kind:
            assert len(LINES_THROUGH[cell]) == 7
        if "opened" in kind or kind is CauseKind.THREAT_GIVEN_UP:
            assert cell == board.landing(mistake.played) + 16
        if kind.endswith("_left"):
            assert cell == board.landing(mistake.better)
        if "layer_3" in kind:
            assert cell // 16 == 2 and board.landing(mistake.played) // 16 != 2
        if not kind.startswith(("key", "strong", "few")):
            assert of_mistake(mistake, 0, with_better=True).guides, kind
        if "threat" in kind:
            owner = side.other if kind is CauseKind.THREAT_ALLOWED else side
            assert move.after.threats(owner) >> cell & 1
        if kind in (CauseKind.THREAT_ALLOWED, CauseKind.THREAT_MISSED, CauseKind.THREAT_CANCELLED):
            assert cell // 16 == 2 and not move.after.playable >> cell & 1
        assert explanations.explanation(mistake, Cast(("Anna", "Lotte"))).endswith("%.")
        hidden = of_mistake(mistake, 0, with_better=False)
        assert not (cause.tells_the_better_move and hidden.guides)
    assert len(seen) >= 10
