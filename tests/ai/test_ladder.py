from itertools import pairwise
from random import Random

import pytest

from game.ai import tactics
from game.ai.arena import Standing, play_match
from game.ai.brain import Stop
from game.ai.classic import any_peg
from game.ai.ladder import LADDER, find_opponent
from game.ai.worker import Job
from game.engine import Board, InputError, parse_moves
from game.engine.geometry import cells_of
from tests.games import random_boards

CLASSICS = LADDER[:7]


class WinsAndBlocks:
    """A beginner who sees every four, and nothing else."""

    def choose(self, board, rng, stop, seconds=None):
        return any_peg(tactics.wins(board) or tactics.blocks(board) or board.playable, rng)


def standing(a, b, games):
    return Standing.of(list(play_match(a, b, games, 2, Random(3))))


def scores_above(a, b, share):
    """Plays until even the 95% interval is on one side, which is soon if they are far apart."""
    points = []
    for point in play_match(a, b, 1000, 2, Random(3)):
        points.append(point)
        low, high = Standing.of(points).interval
        if len(points) % 40 == 0 and not low < share < high:
            break
    return Standing.of(points).score >= share


def test_opponents_are_found_by_id_strength_or_rung():
    assert [find_opponent(word).rung for word in ("easy", "MEDIUM", "hard", "classic5", "10")] == [
        1,
        4,
        7,
        6,
        10,
    ]
    with pytest.raises(InputError, match="choose from classic1"):
        find_opponent("classic9")


@pytest.mark.parametrize("opponent", CLASSICS, ids=lambda opponent: opponent.id)
def test_moves_are_legal_and_from_rung_4_never_careless(opponent):
    brain, rng = opponent.brain(), Random(4)
    for board in random_boards(5, 60):
        ball = 1 << board.landing(brain.choose(board, rng, Stop()))
        safe = board.playable & ~tactics.under_threat(board)
        wanted = tactics.wins(board) or tactics.blocks(board) or safe or board.playable
        assert ball & (wanted if opponent.rung >= 4 else board.playable)


@pytest.mark.parametrize("opponent", CLASSICS, ids=lambda opponent: opponent.id)
def test_equal_moves_are_chosen_by_chance(opponent):
    assert len({opponent.brain().choose(Board(), Random(seed), Stop()) for seed in range(20)}) > 2


@pytest.mark.parametrize("name", ["classic4", "classic5", "classic3"])
def test_a_double_threat_is_made_and_seen_coming(name):
    brain, board = find_opponent(name).brain(), Board.after(parse_moves("a1 a3 b1 b4 d2 c2 d3"))
    for seed in range(10):
        defended = board.drop(brain.choose(board, Random(seed), Stop()))
        assert tactics.blocks(defended) or not tactics.double_threats(
            defended.first, defended.second
        )
        assert brain.choose(board.drop(5), Random(seed), Stop()) == 3


def test_a_double_threat_cannot_be_stopped():
    checked = 0
    for board in random_boards(6, 600, balls=36):
        if not tactics.wins(board) and not tactics.blocks(board):
            for cell in cells_of(
                tactics.double_threats(board.balls(board.turn), board.balls(board.turn.other))
            ):
                after = board.drop(cell % 16)
                assert all(tactics.wins(after.drop(peg)) for peg in after.legal_pegs)
                checked += 1
    assert checked > 10


def test_the_human_like_rungs_miss_rising_lines_more_often_than_flat_ones():
    flat, rising = "a1 a4 b1 c4 c1", "a2 a1 d2 d2 b2 d2 b2 c2 d2 c2 a4"

    def blocks(name, moves):
        board, brain = Board.after(parse_moves(moves)), find_opponent(name).brain()
        chosen = (board.landing(brain.choose(board, Random(seed), Stop())) for seed in range(200))
        return sum(tactics.blocks(board) >> cell & 1 for cell in chosen)

    assert blocks("rookie", rising) < blocks("amateur", rising) < blocks("amateur", flat)
    assert blocks("rookie", rising) < blocks("rookie", flat)


def test_the_interval_is_wilsons():
    assert Standing(81, 0, 182).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_an_error_on_the_thinking_thread_reaches_the_caller():
    job = Job(lambda _stop: 1 // 0)
    job.cancel()
    with pytest.raises(ZeroDivisionError):
        job.result()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lower", "higher"), list(pairwise(CLASSICS)), ids=lambda opponent: opponent.id
)
def test_each_rung_beats_the_one_below(lower, higher):
    assert scores_above(higher.brain(), lower.brain(), 0.55)


@pytest.mark.slow
def test_hard_is_well_above_medium():
    assert scores_above(find_opponent("hard").brain(), find_opponent("medium").brain(), 0.65)


@pytest.mark.slow
def test_a_beginner_can_beat_the_rookie():
    assert standing(find_opponent("rookie").brain(), WinsAndBlocks(), 1000).losses >= 500
