from itertools import product

import pytest

from game.ai import tactics
from game.coach.lessons import LESSONS
from game.coach.mistakes import Mistake, MistakeKind
from game.coach.threats import open_lines, warnings
from game.engine import LineKind, Side, parse_moves, parse_peg
from game.engine.geometry import CELLS, cells_of, coordinates
from game.wording.coach import TITLES, explain
from tests.games import random_boards

STEPS = [step for lesson in LESSONS for step in lesson.steps]


def lines_by_walking(cell):
    """Independent of the engine's tables: walk from the cell in all 13 directions."""
    for direction in (d for d in product((-1, 0, 1), repeat=3) if d > (0, 0, 0)):
        spots = [
            [c + k * d for c, d in zip(coordinates(cell), direction, strict=True)]
            for k in range(-3, 4)
        ]
        inside = {x + 4 * y + 16 * z for x, y, z in spots if min(x, y, z) >= 0 and max(x, y, z) < 4}
        if len(inside) == 4:
            yield inside


LINES_AT = [list(lines_by_walking(cell)) for cell in CELLS]


def test_the_lens_matches_a_brute_force_count():
    for board, side in product(random_boards(11, 60), Side):
        others = set(cells_of(board.balls(side.other)))
        for cell in CELLS:
            expected = sorted(sorted(line) for line in LINES_AT[cell] if not line & others)
            assert sorted(list(line.cells) for line in open_lines(board, cell, side)) == expected


def test_the_warnings_match_a_brute_force_count():
    seen = [0, 0, 0]
    for board in random_boards(12, 300):
        own, others = (set(cells_of(board.balls(side))) for side in (board.turn, board.turn.other))
        expected = [0, 0, 0]
        for cell in map(board.landing, board.legal_pegs):
            for kind, (balls, spot) in enumerate(
                [(own, cell), (others, cell), (others, cell + 16)]
            ):
                if spot < 64 and any(line - {spot} <= balls for line in LINES_AT[spot]):
                    expected[kind] |= 1 << cell
                    seen[kind] += 1
                    break
        assert list(warnings(board)) == expected
    assert min(seen) > 30


def amber_wins_by_force(board, moves):
    def holds(after):
        replies = map(after.drop, after.legal_pegs)
        return not after.is_over and all(amber_wins_by_force(reply, moves - 1) for reply in replies)

    tries = [board.drop(peg) for peg in board.legal_pegs] if moves else []
    return any(after.winner is Side.FIRST for after in tries) or any(map(holds, tries))


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.task[:30])
def test_a_lesson_accepts_exactly_the_right_moves(step):
    board = step.board
    assert board.turn is Side.FIRST and not board.is_over
    if step.reply:  # the moves after which every reply loses
        right = [
            peg
            for peg in board.legal_pegs
            if all(
                tactics.wins(after.drop(reply))
                for after in [board.drop(peg)]
                for reply in after.legal_pegs
            )
        ]
        assert amber_wins_by_force(board.drop(right[0]).drop(parse_peg(step.reply)), 1)
    elif board.ball_count == 2:  # stacking: any peg is as good, but one is asked for
        right = [cell % 16 for cell in cells_of(board.second)]
    else:
        cells = (
            tactics.wins(board)
            or tactics.blocks(board)
            or board.playable & ~tactics.under_threat(board)
        )
        right = sorted(cell % 16 for cell in cells_of(cells))
    assert step.right_pegs + parse_moves(step.other_win) == right


def test_the_lessons_show_every_kind_of_line_and_a_win_in_layer_3():
    endings = [step.board.drop(step.right_pegs[0]) for step in STEPS]
    assert {line.kind for board in endings for line in board.winning_lines} == set(LineKind)
    assert STEPS[-1].board.landing(STEPS[-1].right_pegs[0]) // 16 == 2


@pytest.mark.parametrize("kind", MistakeKind)
def test_the_coach_only_promises_what_is_proven(kind):
    text = explain(Mistake(6, kind, 12, 0, False, 0.31, cells=(48, 49), reply=5))
    assert TITLES[kind] and "a4" in text and "a1" in text and "saved" not in text
    assert ("estimate" in text) == (kind is MistakeKind.ESTIMATED_DROP)
