from itertools import islice, pairwise
from random import Random
from statistics import mean

import pytest
from measure.ladder import SETTLING_GAMES, Pairing, career, fit_ratings, play

from game.ai import ladder, tactics
from game.ai.brain import Stop
from game.ai.ladder import (
    LADDER,
    LEVELS,
    allowed_rungs,
    find_opponent,
    known_opponent,
    opponent_at,
    sparring_partner,
)
from game.ai.sparring import STAGES
from game.engine import Board, InputError, parse_moves
from game.engine.actions import Seat
from game.resources import asset
from tests.games import random_boards


def test_it_scores_as_the_rung_below_it():
    for lower, higher in pairwise(LADDER):
        for rating in (lower.rating, higher.rating - 1):
            seat = sparring_partner(rating).seat()
            assert seat.rung == max(allowed_rungs(seat)) == lower.rung
    assert sparring_partner(-500).rung == 1
    assert sparring_partner(9000).rung < LADDER[-1].rung


def test_its_level_survives_in_a_seat_and_in_a_word():
    partner = find_opponent("sparring").against(1234.4)
    found = (opponent_at(partner.seat()), known_opponent(partner.word), find_opponent(partner.word))
    assert [opponent.rating for opponent in found] == [1234] * 3
    assert find_opponent("medium").against(1234) == find_opponent("medium")
    with pytest.raises(InputError, match=f"sparring:{LEVELS[-1]}"):
        find_opponent("sparring:9999")


def test_no_seat_scores_above_its_opponents_rung():
    assert 99 not in allowed_rungs(Seat("Pip", "classic1", 99))
    assert 5 not in allowed_rungs(Seat("Echo", "sparring", 5, rating=900))


def test_every_level_plays_legal_moves_that_a_seed_repeats():
    levels = Random(1).sample(LEVELS, 30)
    for level, board in zip([*levels, LEVELS[0], LEVELS[-1]], random_boards(2, 32), strict=True):
        brain = sparring_partner(level).brain()
        (peg,) = {brain.choose(board, Random(level), Stop()) for _ in range(2)}
        assert peg in board.legal_pegs


def test_it_overlooks_rising_lines_most_and_less_as_it_grows():
    flat, rising = "a1 a4 b1 c4 c1", "a2 a1 d2 d2 b2 d2 b2 c2 d2 c2 a4"

    def misses(level, moves):
        board, brain = Board.after(parse_moves(moves)), sparring_partner(level).brain()
        chosen = (board.landing(brain.choose(board, Random(seed), Stop())) for seed in range(300))
        return sum(not tactics.blocks(board) >> cell & 1 for cell in chosen)

    assert misses(1000, rising) > misses(1400, rising) > misses(1800, rising) > 0
    assert misses(1000, rising) > misses(1000, flat) > misses(1800, flat) == 0


def test_ratings_rise_with_the_rungs_and_the_stages():
    assert all(a.rating < b.rating and a.rung + 1 == b.rung for a, b in pairwise(LADDER))
    assert all(a[0] < b[0] for a, b in pairwise(STAGES))
    assert (STAGES[0][0], STAGES[-1][0]) == (LEVELS[0], LEVELS[-1])


def test_every_opponent_has_a_portrait():
    for opponent in (*LADDER, sparring_partner()):
        assert asset(f"sprites/portrait_{opponent.id}.png").is_file()


def test_one_more_row_is_one_more_rung(monkeypatch):
    top = LADDER[-1]
    new = top._replace(rung=top.rung + 1, id="newcomer", rating=top.rating + 100, timed=False)
    monkeypatch.setattr(ladder, "LADDER", (*LADDER, new))
    assert find_opponent(str(new.rung)) is opponent_at(new.seat()) is new
    assert new.rung in allowed_rungs(new.seat())
    assert ladder.rating_of(Seat(top.name, top.id, top.rung)) == top.rating


def test_ratings_are_fitted_to_results():
    ten_to_one = [Pairing("b", "a", 1100, 1000), Pairing("b", "c", 1100, 100)]
    assert fit_ratings(ten_to_one, {"a": 800}) == pytest.approx(
        {"a": 800, "b": 1200, "c": 1600}, abs=1
    )


@pytest.mark.slow
@pytest.mark.parametrize("rung", ["2", "3"])
def test_a_new_player_soon_scores_about_half(rung):
    games = islice(career(find_opponent(rung), Random(1)), SETTLING_GAMES, SETTLING_GAMES + 200)
    assert 0.4 <= mean(points for points, _rating in games) <= 0.6


@pytest.mark.slow
def test_between_two_rungs_it_beats_the_lower_and_loses_to_the_higher():
    lower, higher = find_opponent("rookie"), find_opponent("amateur")
    partner = sparring_partner((lower.rating + higher.rating) / 2)
    assert 0.6 < play(partner, lower, 200, 0, Random(1)).points / 200 < 0.9
    assert 0.1 < play(partner, higher, 200, 0, Random(1)).points / 200 < 0.4
