import pytest

from game.ai import tactics
from game.ai.brain import Stop
from game.ai.search import solve
from game.ai.search.position import Position
from game.ai.search.races import wins_within
from game.ai.threats import threat_map
from game.coach.rules.analysis import Analysis
from game.coach.rules.lessons import LESSONS
from game.engine import LineKind, Side, parse_moves, parse_peg
from game.engine.geometry import LINES_THROUGH, cells_of
from tests.ai.search.helpers import minimax, reference

STEPS = [step for lesson in LESSONS for step in lesson.steps]
STEPS_OF = {lesson.id: lesson.steps for lesson in LESSONS}


def loses_in_two(board):
    return wins_within(reference(), Position.of(board), 2)


def amber_wins_by_force(board, moves):
    def holds(after):
        replies = map(after.drop, after.legal_pegs)
        return not after.is_over and all(amber_wins_by_force(reply, moves - 1) for reply in replies)

    tries = [board.drop(peg) for peg in board.legal_pegs] if moves else []
    return any(after.winner is Side.FIRST for after in tries) or any(map(holds, tries))


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.task[:30])
def test_a_lesson_accepts_exactly_the_right_moves(step):
    board = step.board
    assert not board.is_over
    if step.shows_threes:
        right = [peg for peg in board.legal_pegs if solve(board.drop(peg), Stop()).result == "loss"]
        made = board.drop(right[0]).threats(board.turn) & ~board.threats(board.turn)
        assert [cell // 16 for cell in cells_of(made)] == [2]
    elif step.counts:
        right = [peg for peg in board.legal_pegs if minimax(board.drop(peg)) == -1]
        assert threat_map(board.drop(right[0])).threats
    elif step in STEPS_OF["openings"]:
        right = step.right_pegs
        (analysis := Analysis(board)).run(Stop(), most=0)
        assert analysis.moves[0].peg in right
        assert all(len(LINES_THROUGH[board.landing(peg)]) == 7 for peg in right)
    elif step in STEPS_OF["defending"]:
        right = [peg for peg in board.legal_pegs if not loses_in_two(board.drop(peg))]
    elif step.reply:  # the moves after which every reply loses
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
    last = STEPS_OF["layer-three"][-1]
    assert last.board.landing(last.right_pegs[0]) // 16 == 2
