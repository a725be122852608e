from itertools import accumulate, count
from random import Random

import pytest
from measure.coach import faults_of

from game.ai.arena import play_out
from game.ai.brain import Stop
from game.ai.ladder import find_opponent
from game.ai.search import solve
from game.coach.rules.effort import Effort
from game.coach.rules.evaluation import Evaluation, Played, try_to_hold
from game.coach.rules.playback import frames_of
from game.coach.rules.review import MistakeKind, Review
from game.coach.wording import why_lost
from game.engine import Board, Side, cell_name, parse_moves, peg_name
from tests.ai.search.helpers import minimax, quiet_boards
from tests.games import match_of

DOUBLE_THREAT = (
    "a3 d4 b3 a2 b3 b3 d1 a4 a1 c3 a2 b1 c3 c3 a2 b1 b1 d1 b4 a1 b1 a1 d1 a3 a3 b4 a1 d2 c2 c2 "
    "d1 c2 a2 d4 a4 b4 b4 b3 b2 c2 a4 a4 a3 d3 d2 d3 d3 c4 c4 d2 d2 c4 d3 c4 c1 c1"
)
UNDER_THREAT = (
    "d2 d4 a3 d2 a4 a1 a3 a3 b2 b2 d1 b3 b3 b2 b3 d1 d4 d1 d1 d4 a1 d4 a4 c2 d2 c1 c3 a3 d2 c1 "
    "c1 c1 b3 b4 b4 b4 d3 d3 b4 b2 d3 d3 c2 c2 c4 c4 c4 b1 c4 c2 a2 a2 a2 a2 b1 c3 c3 a1 a1"
)
NO_SAFE_MOVE = (
    "b2 b1 c2 b2 a4 d1 a2 d2 a1 a3 d4 c3 c2 c2 c3 b2 b1 c3 a3 d3 b3 b3 b3 b4 a3 a1 a1 b1 b1 a1 "
    "b4 b4 d4 d3 d1 b3 d1 d1 c2 d3 d3 b2 d2 d2 a3 b4 c3 d2 d4 d4 c4 c4 c4 a2 a2 c1 c1 c1 c1 c4 "
    "a2 a4 a4"
)
FORCED_LOSS = (
    "a2 a3 d1 d4 a4 a1 b2 c2 d2 b2 b2 c2 a2 c2 c2 a3 a3 d1 a2 a2 a4 a4 d1 d1 c3 c3 c4 c3 c1 c4 "
    "c1 c1 c4 d4 a1 d2 d2 b1 b1 d4 d4 a4 b1 b1 c1 c3 a3 b2 c4 b3 b3 b3 b3 d3 d3 d2 a1 a1 d3 d3 "
    "b4 b4 b4 b4"
)
WIN_LET_GO = (
    "d1 c4 d2 c1 d4 d3 d2 a4 d2 d2 a1 b2 d1 d4 d1 d1 b2 c4 c3 c4 c4 b2 c1 b3 a1 b3 b3 c1 a1 a1 "
    "a4 a4 b1 b1 a4 b2 c2 c2 c2 d4 d4 c2 a2 a2 c1 b3 b4 b1 b1 a3 c3 c3 a3 a3 a3 c3 d3 d3 d3 a2 "
    "a2 b4 b4 b4"
)

LOST_BEFORE_THE_SLIP = (
    "d1 b3 c3 a4 d4 a1 d2 d3 a3 c4 d1 d1 b4 b1 b4 b4 c1 a2 a2 c4 c4 b3 b3 d1 b1 a1 a1 b4 c4 b3 "
    "d2 d4 d2 d4 d2"
)


def reviewed(moves, loser=None, pace=0.03):
    review = Review(parse_moves(moves) if isinstance(moves, str) else moves, loser, pace)
    review.run(Stop())
    assert review.done
    assert review.progress == 1
    assert all(review.evaluations)
    return review


def deciding_of(moves, stage="deciding_known"):
    """With all the usual nodes, of which these games need few, but without the graph."""

    class StopWhenKnown(Stop):
        def is_set(self):
            if getattr(review, stage):
                self.set()
            return super().is_set()

    review = Review(parse_moves(moves))
    review.run(StopWhenKnown())
    return review.deciding


def summary(mistake):
    cells = " ".join(map(cell_name, mistake.cells))
    return mistake.ball, mistake.kind, cells


def test_a_missed_block():
    review = reviewed("a1 d4 a1 d1 a1 a4 a1")
    mistake = review.deciding
    assert summary(mistake) == (6, MistakeKind.MISSED_BLOCK, "a1/4")
    assert (peg_name(mistake.played), peg_name(mistake.better)) == ("a4", "a1")
    assert mistake.proven
    assert not mistake.better_proven
    assert [line.cells for line in mistake.lines] == [(0, 16, 32, 48)]
    assert mistake in review.mistakes
    assert [evaluation.proven for evaluation in review.evaluations] == [False] * 6 + [True] * 2


def test_a_missed_win():
    mistake = reviewed("a1 d4 a1 d4 a1 d4 b2 d4").deciding
    assert summary(mistake) == (7, MistakeKind.MISSED_WIN, "a1/4")
    assert (peg_name(mistake.better), mistake.better_proven) == ("a1", True)


def test_playing_under_a_threat():
    mistake = deciding_of(UNDER_THREAT)
    board = Board.after(parse_moves(UNDER_THREAT)[: mistake.ball - 1])
    assert mistake.kind is MistakeKind.UNDER_THREAT
    assert mistake.cells == (board.landing(mistake.played) + 16,)
    assert list(mistake.lines) == board.drop(mistake.played).drop(mistake.played).winning_lines


def test_allowing_a_double_threat():
    mistake = deciding_of(DOUBLE_THREAT)
    assert mistake.kind is MistakeKind.DOUBLE_THREAT
    board = Board.after([*parse_moves(DOUBLE_THREAT)[: mistake.ball], mistake.reply])
    assert len(mistake.cells) == 2
    assert all(board.threats(board.turn.other) >> cell & 1 for cell in mistake.cells)
    for after in map(board.drop, board.legal_pegs):
        assert any(after.drop(cell % 16).winner is not None for cell in mistake.cells)


@pytest.mark.parametrize(
    ("moves", "kind"),
    [(NO_SAFE_MOVE, MistakeKind.NO_SAFE_MOVE), (FORCED_LOSS, MistakeKind.FORCED_LOSS)],
)
def test_a_loss_that_shows_only_later(moves, kind):
    mistake = deciding_of(moves)
    board = Board.after(parse_moves(moves)[: mistake.ball - 1])
    assert (mistake.kind, mistake.better_proven) == (kind, True)
    assert minimax(board.drop(mistake.played)) == 1 > minimax(board.drop(mistake.better))
    assert mistake.lines


def test_advice_that_loses_too_gives_way_to_the_earlier_mistake(monkeypatch):
    monkeypatch.setattr("game.coach.rules.review._PROVING_THE_LOSS", 0)
    monkeypatch.setattr("game.coach.rules.review._LAST_DOUBT", 0)
    assert deciding_of(NO_SAFE_MOVE).ball == 58
    mistake = deciding_of(NO_SAFE_MOVE, "deciding_final")
    assert (mistake.ball, mistake.better_proven) == (54, True)


def test_a_tried_move_holds_unless_every_move_loses():
    outcomes = set()
    for board in quiet_boards(5, 40, range(54, 57)):
        losing = [peg for peg in board.legal_pegs if minimax(board.drop(peg)) == 1]
        if not losing:
            continue
        lost = Played(losing[0], Evaluation(float(board.turn is Side.SECOND), True, None))
        effort = Effort(Stop(), megabytes=1)
        evaluation = try_to_hold(board, lost, effort, effort.budget())
        assert (
            evaluation.is_lost_for(board.turn)
            == (minimax(board) == -1)
            == (evaluation.best in losing)
        )
        outcomes.add(evaluation.is_lost_for(board.turn))
    assert outcomes == {True, False}


def test_a_drawn_game_has_no_deciding_mistake_but_may_have_a_win_let_go():
    review = reviewed(WIN_LET_GO, pace=0.2)
    assert review.deciding_known
    assert review.deciding is None
    mistake = review.mistakes[-1]
    board = Board.after(review.moves[: mistake.ball - 1])
    assert mistake.kind is MistakeKind.WIN_LET_GO
    assert (minimax(board.drop(mistake.played)), minimax(board.drop(mistake.better))) == (0, -1)


def test_a_game_resigned_early_is_decided_by_the_largest_estimated_drop(monkeypatch):
    monkeypatch.setattr(
        "game.coach.rules.review._DECIDING_DROP", 0.02
    )  # whatever the network thinks
    review = reviewed("a1 b1 d1 b1 d4 b1 b1", loser=Side.SECOND, pace=0.1)
    assert review.deciding.kind is MistakeKind.ESTIMATED_DROP
    assert not review.deciding.proven
    assert review.deciding.ball % 2 == 0
    assert review.deciding.better != review.deciding.played


def test_a_sound_move_is_not_blamed_for_a_resignation():
    assert reviewed("d1", loser=Side.FIRST).deciding is None


@pytest.mark.parametrize("loser", [None, Side.FIRST])
def test_a_game_without_moves(loser):
    review = reviewed([], loser)
    assert (review.deciding, review.mistakes) == (None, [])


def test_a_stopped_review_claims_nothing():
    review, stop = Review(parse_moves(DOUBLE_THREAT)), Stop()
    stop.set()
    review.run(stop)
    assert not (review.done or review.deciding_known or any(review.evaluations))


@pytest.mark.slow
def test_the_solver_confirms_what_is_called_proven():
    rng, checked = Random(1), 0
    for names in [("hard", "expert"), ("expert", "master"), ("master", "master")] * 2:
        players = [find_opponent(name).brain() for name in names]
        review = reviewed(play_out(players, [], rng), pace=0.01)
        boards = accumulate(review.moves, Board.drop, initial=Board())
        for board, evaluation in zip(boards, review.evaluations, strict=True):
            if evaluation.proven and board.ball_count >= 32:
                expected = {1: "win", 0.5: "draw", 0: "loss"}[evaluation.chance_of(board.turn)]
                assert solve(board, Stop()).result == expected
                checked += 1
    assert checked > 30


def test_the_deciding_mistake_is_where_the_game_stays_proven_lost():
    review = reviewed("a1 a1 a4 a1 d4 d2 d1 d2 a1 a2 c2 a3 b3", pace=0.1)
    ball = review.deciding.ball
    assert all(evaluation.is_lost_for(review.loser) for evaluation in review.evaluations[ball:])
    assert not review.evaluations[ball - 1].is_lost_for(review.loser)


def test_the_slip_comes_first_and_the_turning_point_has_a_line_of_its_own():
    review = reviewed(LOST_BEFORE_THE_SLIP, pace=0.3)
    slip, deciding = review.slip, review.deciding
    assert summary(slip) == (34, MistakeKind.MISSED_BLOCK, "d2/4")
    assert (slip.better_result, slip.better_pegs) == ("loss", ())
    assert (deciding.ball, peg_name(deciding.better), deciding.better_result) == (32, "c3", "win")
    end = Board.after((*review.moves[:32], *deciding.punishment))
    assert end.winner is Side.FIRST
    assert list(deciding.lines) == end.winning_lines != review.boards[-1].winning_lines
    assert Board.after((*review.moves[:31], *deciding.better_pegs)).winner is Side.SECOND
    text = why_lost(match_of(LOST_BEFORE_THE_SLIP), review)
    assert text.index("Ball 34") < text.index("lost already") < text.index("Ball 32")


def test_every_slip_is_reported_and_every_line_ends_as_it_claims():
    rng, kinds = Random(2), set()
    for names in [("easy", "rookie"), ("easy", "easy"), ("rookie", "amateur")] * 3:
        players = [find_opponent(name).brain() for name in names]
        review = reviewed(play_out(players, [], rng), pace=0.002)
        assert faults_of(review) == []
        kinds |= {mistake.kind for mistake in review.mistakes}
    assert kinds >= {MistakeKind.MISSED_WIN, MistakeKind.MISSED_BLOCK, MistakeKind.DOUBLE_THREAT}


def test_a_zugzwang_is_counted_down_to_nothing():
    mistake = deciding_of(NO_SAFE_MOVE)
    frames = frames_of(mistake.board, (mistake.played, *mistake.punishment))
    counts = [frame.safe_cells.bit_count() for frame in frames if frame.safe_cells is not None]
    assert counts == list(reversed(range(len(counts))))
    assert len(counts) > 3
    assert [frame.move.motif for frame in frames[-3:]] == ["zugzwang", "no_safe_move", "four"]


def test_a_review_does_not_depend_on_what_was_searched_before_or_on_the_clock(monkeypatch):
    first = reviewed(DOUBLE_THREAT, pace=0.01).dump()
    solve(Board.after(parse_moves(DOUBLE_THREAT)[:32]), Stop())
    monkeypatch.setattr("time.perf_counter", count(step=100).__next__)  # a very slow machine
    assert reviewed(DOUBLE_THREAT, pace=0.01).dump() == first


def test_a_kept_review_is_taken_only_whole_and_for_its_own_game():
    review = reviewed("a1 d4 a1 d1 a1 a4 a1", pace=0.002)
    data, again = review.dump(), Review(review.moves)
    for bad in (b"", data[:-9], b"[]", data.replace(b'"better":0', b'"better":77')):
        assert not again.restore(bad)
    assert not Review(parse_moves("a1 d4 a1 d1 a1 a4 b1")).restore(data)
    assert again.restore(data)
    assert (again.done, again.evaluations, again.mistakes) == (
        True,
        review.evaluations,
        review.mistakes,
    )
    assert again.slip == again.deciding == review.deciding
