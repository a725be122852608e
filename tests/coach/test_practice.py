from random import Random

import msgspec
import pytest
from measure.coach import caption_holds
from msgspec.structs import replace

from game.coach import wording
from game.coach.rules.attempts import Attempt, Grade, Task
from game.coach.rules.guessing import can_be_guessed
from game.coach.rules.lessons import LESSONS
from game.coach.rules.moves import Motif, describe
from game.coach.rules.practice import next_puzzle, remedy_for, repeats_of, task_of
from game.coach.rules.puzzles import THEMES, all_puzzles, load_puzzles, main_line
from game.coach.rules.training import MAX_REPEATS, Repeat, Training
from game.engine import Board, format_moves, parse_moves, parse_peg
from game.wording.cast import Cast
from tests.ai.search.helpers import board_after, minimax, quiet_boards
from tests.coach.test_review import (
    DOUBLE_THREAT,
    NO_SAFE_MOVE,
    WIN_LET_GO,
    proven_mistake,
    reviewed,
)
from tests.games import random_boards

TODAY = 740_000


def tried(attempt, peg):
    attempt.take_back()
    attempt.play(peg)
    while attempt.is_judging:
        attempt.tick(0)
    return attempt.verdict


def test_a_puzzle_is_answered_and_solved():
    puzzle = next(puzzle for puzzle in load_puzzles() if puzzle.win_in == 3)
    attempt = Attempt(Task.of_puzzle(puzzle))
    for left in (3, 2, 1):
        assert (attempt.moves_left, attempt.takes_peg) == (left, True)
        attempt.play(puzzle.course[tuple(move.peg for move in attempt.moves)][-1])
        assert not attempt.takes_peg
        attempt.tick(5)
    assert attempt.board.winner is puzzle.board.turn
    assert (attempt.solved, attempt.failed, attempt.helped) == (True, False, False)


def test_a_slower_win_is_called_one_and_is_no_failure():
    attempt = Attempt(Task.of_puzzle([p for p in load_puzzles() if p.win_in == 2][2]))
    verdict = tried(attempt, parse_peg("b2"))
    assert wording.on_try(verdict, 2) == "Wins, but there is a faster way."
    assert not (attempt.failed or attempt.solved)


def test_every_wrong_defence_is_refuted_on_the_board():
    puzzle = max((p for p in all_puzzles() if not p.win_in), key=lambda p: len(p.moves))
    attempt = Attempt(Task.of_puzzle(puzzle))
    for peg in set(puzzle.board.legal_pegs) - set(puzzle.solutions):
        assert tried(attempt, peg).grade is Grade.LOSES
        frames = attempt.refutation.frames
        assert (frames[0].move.peg, frames[-1].board.winner) == (peg, puzzle.board.turn.other)
    assert tried(attempt, puzzle.solutions[0]) is None
    assert attempt.solved and attempt.failed


def test_any_move_as_good_as_the_coachs_is_right():
    others = 0
    for board in quiet_boards(31, 10, range(54, 57)):
        scores = {peg: -minimax(board.drop(peg)) for peg in board.legal_pegs}
        best, worst = max(scores, key=scores.get), min(scores, key=scores.get)
        if scores[best] > scores[worst]:
            task = Task.instead_of(board, (worst,), best, "win" if scores[best] else "draw")
            for peg, score in scores.items():
                tried(attempt := Attempt(task), peg)
                assert attempt.solved == (score == scores[best])
                others += attempt.solved and peg != best
    assert others


@pytest.mark.parametrize("strength", [600, 1500])
def test_the_puzzles_follow_the_player(strength):
    training, rng, ids = Training(), Random(1), []
    for _ in range(40):
        puzzle = next_puzzle(training, (), rng)
        training = training.after_puzzle(puzzle.id, puzzle.rating, puzzle.rating <= strength)
        ids.append(puzzle.id)
    assert abs(puzzle.rating - strength) < 100
    assert len(set(ids)) == len(ids)
    assert training.after_puzzle(puzzle.id, 3000, True) == training


def test_a_newcomer_begins_with_three_wins_in_one():
    training, rng, lengths = Training(), Random(1), []
    for _ in range(6):
        lengths.append((puzzle := next_puzzle(training, (), rng)).win_in)
        training = training.after_puzzle(puzzle.id, puzzle.rating, True)
    assert lengths[:3] == [1, 1, 1] != lengths[3:]


def test_a_newcomers_first_puzzle_on_a_theme_is_no_full_cube():
    first = [next_puzzle(Training(), (), Random(seed), "defence") for seed in range(20)]
    assert max(it.board.ball_count for it in first) < 36


def test_a_theme_gives_its_unsolved_puzzles_first_and_never_runs_dry():
    ids = [puzzle.id for puzzle in all_puzzles() if "stacked_threat" in puzzle.themes]
    assert next_puzzle(Training(), set(ids[:-1]), Random(1), "stacked_threat").id == ids[-1]
    assert next_puzzle(Training(), set(ids), Random(1), "stacked_threat").id in ids


def test_an_own_mistake_comes_back_at_growing_intervals_until_it_is_learnt():
    review = reviewed("a1 d4 a1 d1 a1 a4 a1", pace=0.002)
    (repeat,) = repeats_of(review.moves, [review.slip], TODAY)
    assert task_of(repeat) == Task.of_mistake(review.slip)
    training, days = Training().with_repeats([repeat]), []
    for day in range(100):
        if training.due(TODAY + day):
            training = training.after_repeat(repeat.moves, day != 1, TODAY + day)
            days.append(day)
    assert days == [0, 1, 2, 3, 6, 13, 34]
    assert not training.with_repeats([repeat]).due(TODAY + 100)
    assert msgspec.json.decode(msgspec.json.encode(training), type=Training) == training


def test_a_deeper_review_corrects_the_answer_and_leaves_the_schedule():
    hasty = Repeat("0f", "1", "2", "unknown", TODAY)
    training = Training().with_repeats([hasty]).after_repeat("0f", True, TODAY)
    (repeat,) = training.with_repeats([replace(hasty, better="3", goal="only")]).repeats
    assert repeat == Repeat("0f", "1", "3", "only", TODAY + 1, streak=1)


def test_repeats_are_bounded_and_checked():
    repeats = [Repeat(f"{n:x}", "1", "2", "win", TODAY) for n in range(MAX_REPEATS + 5)]
    assert len(Training().with_repeats(repeats).repeats) == MAX_REPEATS
    for damage in ({"moves": "00000"}, {"wrong": "z"}, {"better": ""}, {"goal": "?"}):
        assert task_of(replace(repeats[0], **damage)) is None


def test_a_loss_points_to_the_lesson_and_theme_that_fit():
    remedies = [
        remedy_for(proven_mistake(moves))
        for moves in ("a1 d4 a1 d4 a1 d4 b2 d4", NO_SAFE_MOVE, DOUBLE_THREAT)
    ]
    assert remedies[:2] == [("straight-lines", "peg"), ("counting", "zugzwang")]
    assert remedies[2] in [("defending", "double_threat"), ("defending", "stacked_threat")]
    assert {lesson for lesson, _theme in remedies} <= {lesson.id for lesson in LESSONS}
    assert set(wording.THEME_NAMES) == set(THEMES)


@pytest.mark.parametrize(
    ("moves", "peg", "reason"),
    [
        ("a1 d4 a1 d1 a1 a4", "a1", "a1 makes four in a line."),
        ("a1 d4 a1 d1 a1", "a1", "a1 blocks three in a line."),
        ("a1 a3 b1 b4 d2 c2 d3 b2", "d1", "d1 threatens both c1 and d4."),
        ("a1 a3 b1 b4 d2 c2 d3 b2 d1", "c1", "No move stops a four any more."),
        (
            "c2 c1 a3 d1 d3 c3 a4 c3 c3 d4",
            "b1",
            "b1 stops the double threat that was coming on a1.",
        ),
        ("", "a1", "a1 lies on 7 lines that you can still complete."),
    ],
)
def test_a_hint_gives_its_reason(moves, peg, reason):
    assert wording.hint_reason(board_after(moves), parse_peg(peg)) == reason


def test_any_move_has_a_reason_and_a_true_caption():
    motifs, solved = set(), [Board.after(parse_moves(WIN_LET_GO)[:63])]
    for puzzle in [puzzle for puzzle in load_puzzles() if puzzle.win_in == 3][::40]:
        solved += [move.before for move in main_line(puzzle.board, puzzle.course)]
    for board in [*random_boards(32, 12), *solved]:
        for peg in board.legal_pegs:
            move = describe(board, peg)
            assert caption_holds(move)
            assert wording.caption(
                move, Cast(("Ann", "Ben"), board.ball_count % 3 or None)
            ).endswith(".")
            motifs.add(move.motif)
        assert wording.hint_reason(board, peg).endswith(".")
    assert motifs == set(Motif)


@pytest.mark.parametrize("topic", [None, *THEMES, 1, 7])
def test_training_leaves_out_what_can_be_guessed(topic):
    assert not can_be_guessed(next_puzzle(Training(rating=1400, rated=9), (), Random(1), topic))


def test_a_solution_is_told_whole_and_says_nothing_twice():
    puzzle = next(it for it in load_puzzles() if it.theme == "zugzwang" and it.win_in == 3)
    moves = main_line(puzzle.board, puzzle.course)
    text = wording.solution(Task.of_puzzle(puzzle), moves, Cast(("Coach", "Coach"), moves[0].side))
    assert text.count("no safe move") == 1
    assert text.startswith(f"It began with {format_moves([move.peg for move in moves[:2]])}.")


@pytest.mark.slow
def test_a_try_at_an_estimated_mistake_must_gain_most_of_what_was_lost():
    board = board_after("a1 d1")
    task = Task.instead_of(board, (parse_peg("d1"),), parse_peg("a4"), "unknown")
    assert tried(attempt := Attempt(task), parse_peg("d1")).grade is Grade.AS_WEAK
    assert attempt.failed
    task = Task.instead_of(Board(), (parse_peg("b2"),), parse_peg("a1"), "unknown")
    assert tried(Attempt(task), parse_peg("d4")) is None
