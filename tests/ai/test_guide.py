"""Whatever the player does in the guided game, each of the coach's lines is true of the board."""

from itertools import product
from random import Random

import pytest

from game.ai.brain import Stop
from game.ai.guide import Gentle, Moment, cue_after
from game.engine import Board

# The judge knows only the rules: a cell is (column, row, layer), and the player is 0.
SPOTS = list(product(range(4), repeat=3))
FOURS = {
    frozenset(four)
    for spot in SPOTS
    for step in product((-1, 0, 1), repeat=3)
    for four in [[tuple(at + n * by for at, by in zip(spot, step, strict=True)) for n in range(4)]]
    if any(step) and all(0 <= at < 4 for at in four[3])
}


def spot_of(cell):
    return cell % 4, cell // 4 % 4, cell // 16


def balls_after(moves):
    return {
        (peg % 4, peg // 4, moves[:ball].count(peg)): ball % 2 for ball, peg in enumerate(moves)
    }


def is_playable(balls, spot):
    return spot not in balls and (spot[2] == 0 or (*spot[:2], spot[2] - 1) in balls)


def is_ready_three(balls, four, side):
    rest = [spot for spot in four if balls.get(spot) != side]
    return len(rest) == 1 and is_playable(balls, rest[0])


def is_true(moves):
    moment, line, cell = cue_after(moves)
    balls, before = balls_after(moves), balls_after(moves[:-1])
    last = next(iter(balls.keys() - before.keys()), None)
    four = frozenset(map(spot_of, line.cells)) if line else frozenset()
    spot = None if cell is None else spot_of(cell)
    is_players_turn = len(moves) % 2 == 0
    if (line and four not in FOURS) or (
        spot and not (is_playable(balls, spot) and is_players_turn)
    ):
        return False
    is_open = line and all(balls.get(it) != 1 for it in four)
    climbs = len({it[2] for it in four}) == len({it[:2] for it in four}) == 4

    def has_blocked(side):
        return any(is_ready_three(before, it, 1 - side) for it in FOURS if last in it)

    def is_under_a_step():
        return any(it[:2] == spot[:2] and it[2] > spot[2] for it in four)

    def has_won():
        return any(all(balls.get(it) == 0 for it in four) for four in FOURS)

    return {
        Moment.DROP: lambda: not balls,
        Moment.LANDED: lambda: len(balls) == 1 and last[2] == 0,
        Moment.STACKED: lambda: last[2] == 1 and balls[(*last[:2], 0)] == 0 and is_open and spot,
        Moment.LINE: lambda: is_open and (spot in four or is_under_a_step()),
        Moment.THREE: lambda: not is_players_turn and is_ready_three(balls, four, 0),
        Moment.WAIT: lambda: not is_players_turn and (is_open or not line),
        Moment.WAS_BLOCKED: lambda: is_players_turn and has_blocked(1) and is_open and climbs,
        Moment.STAIRS: lambda: is_open and climbs and spot in four,
        Moment.SUPPORT: lambda: is_open and climbs and is_under_a_step(),
        Moment.BLOCK: lambda: is_ready_three(balls, four, 1) and spot in four,
        Moment.LET_OFF: lambda: is_ready_three(before, four, 1) and spot in four,
        Moment.BLOCKED: lambda: (
            is_ready_three(before, four, 1) and last in four and balls[last] == 0
        ),
        Moment.FINISH: lambda: is_ready_three(balls, four, 0) and spot in four,
        Moment.NO_LINE: lambda: all(1 in map(balls.get, it) for it in FOURS),
        Moment.WON: lambda: all(balls.get(it) == 0 for it in four) and line,
        Moment.NOT_WON: lambda: Board.after(moves).is_over and not has_won(),
    }[moment]()


def games(seed, obedience, first=None):
    """The moves after each ball. A player with an obedience below 0 even avoids every win."""
    rng, moves, board = Random(seed), (), Board()
    yield moves
    while not board.is_over:
        cell, pegs = cue_after(moves).cell, board.legal_pegs
        if board.turn:
            peg = Gentle().choose(board, rng, Stop())
        elif not moves and first is not None:
            peg = first
        elif cell is not None and rng.random() < obedience:
            peg = cell % 16
        else:
            harmless = [it for it in pegs if obedience >= 0 or board.drop(it).winner is None]
            peg = rng.choice(harmless or pegs)
        moves, board = (*moves, peg), board.drop(peg)
        yield moves


@pytest.mark.parametrize("players", [40, pytest.param(1000, marks=pytest.mark.slow)])
def test_no_line_is_untrue_and_the_opponent_wins_only_when_it_has_no_choice(players):
    assert len(FOURS) == 76
    for seed in range(players):
        for moves in games(seed, (0, 0.3, 0.7, 0, -1)[seed % 5]):
            assert is_true(moves), (seed, moves, cue_after(moves))
        before = Board.after(moves[:-1])
        if Board.after(moves).winner == 1:
            assert all(before.drop(peg).winner == 1 for peg in before.legal_pegs)


@pytest.mark.parametrize("first", range(16))
def test_who_follows_the_coach_meets_every_lesson_and_soon_wins_with_a_rising_line(first):
    cues = [cue_after(moves) for moves in games(first, 1, first)]
    lessons = Moment.LANDED, Moment.STACKED, Moment.THREE, Moment.WAS_BLOCKED, Moment.BLOCK
    assert {cue.moment for cue in cues} >= {*lessons, Moment.BLOCKED, Moment.FINISH, Moment.WON}
    steps = set(map(spot_of, cues[-1].line.cells))
    assert len(cues) <= 24 and len({it[2] for it in steps}) == len({it[:2] for it in steps}) == 4
