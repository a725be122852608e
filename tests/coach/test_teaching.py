import pytest

from game.ai import tactics
from game.coach.lessons import LESSONS
from game.coach.mistakes import Mistake, MistakeKind
from game.engine import LineKind, Side, parse_moves, parse_peg
from game.engine.geometry import cells_of
from game.wording.coach import TITLES, explain

STEPS = [step for lesson in LESSONS for step in lesson.steps]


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
