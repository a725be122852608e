from functools import cache
from itertools import accumulate, count
from random import Random
from unittest.mock import patch

import pytest
from measure.coach import faults_of

from game.ai.arena import play_out
from game.ai.brain import Stop
from game.ai.ladder import find_opponent
from game.ai.search import solve
from game.coach import explanations
from game.coach.rules.attempts import Grade, Task, judge
from game.coach.rules.effort import Effort
from game.coach.rules.evaluation import Evaluation, try_to_hold
from game.coach.rules.mistakes import MistakeKind
from game.coach.rules.playback import frames_of
from game.coach.rules.review import Review
from game.coach.wording import cast_in
from game.engine import Board, Side, cell_name, parse_moves, peg_name
from game.wording.cast import Cast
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

ONLY_MOVE = "a1 d4 d1 a4 a2 b1 b1 a1 a2 a1 b4 b4 a2 a2 b4 d4 d4 d4 b2 a4 c2 d2 a1 c4 b1 c4"
LOST_BEFORE_THE_SLIP = (
    "d1 b3 c3 a4 d4 a1 d2 d3 a3 c4 d1 d1 b4 b1 b4 b4 c1 a2 a2 c4 c4 b3 b3 d1 b1 a1 a1 b4 c4 b3 "
    "d2 d4 d2 d4 d2"
)


def reviewed(moves, loser=None, pace=0.01):
    review = Review(parse_moves(moves) if isinstance(moves, str) else moves, loser, pace)
    review.run(Stop())
    assert review.done
    assert review.progress == 1
    assert all(review.evaluations)
    return review


@cache
def proven_mistake(moves):
    """The one from which the loss is proven."""
    review = reviewed(moves, pace=0.004)
    return next(it for it in review.mistakes if it.ball == review.lost_from)


def estimated(*chances):
    """A review of a game that the first player gave up, with these chances of theirs."""
    review = Review(parse_moves("b1 b1 b1 b1 c1 c1 c1")[: len(chances) - 1], Side.FIRST, 0.002)
    rivals = {
        board: Evaluation(it, False, 0) for board, it in zip(review.boards, chances, strict=True)
    }
    with patch("game.coach.rules.review.best_rival", lambda board, *_: rivals[board]):
        review.run(Stop())
    return review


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
    mistake = proven_mistake(UNDER_THREAT)
    board = Board.after(parse_moves(UNDER_THREAT)[: mistake.ball - 1])
    assert mistake.kind is MistakeKind.UNDER_THREAT
    assert mistake.cells == (board.landing(mistake.played) + 16,)
    assert list(mistake.lines) == board.drop(mistake.played).drop(mistake.played).winning_lines


def test_allowing_a_double_threat():
    mistake = proven_mistake(DOUBLE_THREAT)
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
    mistake = proven_mistake(moves)
    board = Board.after(parse_moves(moves)[: mistake.ball - 1])
    assert (mistake.kind, mistake.better_proven) == (kind, True)
    assert minimax(board.drop(mistake.played)) == 1 > minimax(board.drop(mistake.better))
    assert mistake.lines


def test_the_ball_that_gave_away_most_is_named_wherever_it_stands():
    review = estimated(0.5, 0.45, 0.45, 0.15, 0.15, 0.1, 0.1, 0.01)
    assert (review.deciding.ball, review.slid_away, review.lost_from) == (3, False, None)
    assert review.deciding.can_be_retried
    text = explanations.why_lost(review, Cast(("Anna", "Lotte"), you=0))
    assert text.startswith("Your ball 3 gave away most.") and "you from 45% to 15%." in text


def test_the_end_of_the_proofs_is_not_taken_for_a_mistake():
    review = Review(parse_moves("b1 b1 b1 b1 c1"), Side.FIRST, 0.002)
    rivals = [Evaluation(it, not it, 0) for it in (0.5, 0.35, 0.35, 0.19, 0.19, 0)]
    with (
        patch("game.coach.rules.review.best_rival", lambda board, *_: rivals[board.ball_count]),
        patch("game.coach.rules.review.hidden_chance", lambda *_: 0.14),
        patch.object(Review, "_mistake", lambda _review, ball: ball),
    ):
        review.run(Stop())
    assert (review.deciding, review.lost_from) == (3, 5)


def test_a_game_that_slid_away_is_told_as_that():
    review = estimated(0.5, 0.42, 0.42, 0.32, 0.32, 0.25, 0.25, 0.17)
    assert (review.deciding.ball, review.slid_away) == (3, True)
    assert not review.deciding.can_be_retried
    assert "slid away from Anna" in explanations.why_lost(review, Cast(("Anna", "Lotte")))


def test_accuracy_falls_with_the_chances_that_are_given_away():
    games = (0.5, 0.5, 0.5, 0.5), (0.5, 0.45, 0.45, 0.4), (0.5, 0.3, 0.3, 0.05)
    reviews = [estimated(*chances) for chances in games]
    sound, loose, wild = (review.accuracy(Side.FIRST) for review in reviews)
    assert 100 == sound > loose > wild > 0
    assert {review.accuracy(Side.SECOND) for review in reviews} == {100}


@pytest.mark.slow
def test_the_only_move_is_called_that_and_can_be_looked_for():
    mistake = reviewed(ONLY_MOVE, pace=1).deciding
    assert (mistake.ball, peg_name(mistake.better), mistake.only_move) == (19, "a4", True)
    assert explanations.advice(mistake, Cast(("", ""))).startswith("a4 was the only move")
    task = Task.of_mistake(mistake)
    for peg in (0, 6):
        outcome = judge(task, task.board, 0, peg, Stop()).grade
        assert outcome in (Grade.LOSES, Grade.LOSES_SLOWLY)


def test_a_move_is_the_only_one_just_if_all_others_lose():
    seen = set()
    for board in quiet_boards(5, 60, range(57, 60)):
        holding = [peg for peg in board.legal_pegs if minimax(board.drop(peg)) < 1]
        effort = Effort(Stop(), megabytes=1)
        if holding:
            other = try_to_hold(board, holding[:1], effort, effort.budget())
            assert (other is None) == (len(holding) == 1)
            seen.add(other is None)
    assert seen == {True, False}
    assert not proven_mistake(NO_SAFE_MOVE).only_move


def test_a_tried_move_holds_unless_every_move_loses():
    outcomes = set()
    for board in quiet_boards(5, 40, range(54, 57)):
        losing = [peg for peg in board.legal_pegs if minimax(board.drop(peg)) == 1]
        if not losing:
            continue
        effort = Effort(Stop(), megabytes=1)
        evaluation = try_to_hold(board, losing[:1], effort, effort.budget())
        assert (evaluation is None) == (minimax(board) == -1)
        assert evaluation is None or evaluation.best not in losing
        outcomes.add(evaluation is None)
    assert outcomes == {True, False}


def test_a_drawn_game_has_no_deciding_mistake_but_may_have_a_win_let_go():
    review = reviewed(WIN_LET_GO, pace=0.005)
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
    review = reviewed("a1 b1 d1 b1 d4 b1 b1", loser=Side.SECOND)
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


def test_the_proven_loss_is_a_second_fact():
    review = reviewed(DOUBLE_THREAT, pace=0.004)
    ball = review.lost_from
    assert review.boards[ball - 1].turn is review.loser
    assert all(evaluation.is_lost_for(review.loser) for evaluation in review.evaluations[ball:])
    assert not review.evaluations[ball - 1].is_lost_for(review.loser)


@pytest.mark.slow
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
    text = explanations.why_lost(review, cast_in(match_of(LOST_BEFORE_THE_SLIP)))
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
    mistake = proven_mistake(NO_SAFE_MOVE)
    frames = frames_of(mistake.board, (mistake.played, *mistake.punishment))
    counts = [frame.safe_cells.bit_count() for frame in frames if frame.safe_cells is not None]
    assert counts == list(reversed(range(len(counts))))
    assert len(counts) > 3
    assert [frame.move.motif for frame in frames[-3:]] == ["zugzwang", "no_safe_move", "four"]


def test_a_review_does_not_depend_on_what_was_searched_before_or_on_the_clock(monkeypatch):
    first = reviewed(DOUBLE_THREAT, pace=0.002).dump()
    solve(Board.after(parse_moves(DOUBLE_THREAT)[:32]), Stop())
    monkeypatch.setattr("time.perf_counter", count(step=100).__next__)  # a very slow machine
    assert reviewed(DOUBLE_THREAT, pace=0.002).dump() == first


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
