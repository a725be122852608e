import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai.ladder import LADDER, find_opponent, sparring_partner
from game.engine.actions import Seat
from game.players.rating import Rating, after_period, program_rating, update


def test_the_worked_example_of_glickmans_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = after_period(Rating(1500, 200, 0.06), games)
    # The paper rounds between its steps, hence the last digit.
    assert (after.value, after.deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


def test_a_newcomer_moves_fast_and_settles():
    rating, steps = Rating(), []
    assert rating.is_provisional
    for game in range(40):
        before, rating = rating, update(rating, Rating(rating.value, 40), game % 2)
        steps.append(abs(rating.value - before.value))
    assert steps[0] > 200 and steps[-1] < 25
    assert not rating.is_provisional


def test_one_lucky_win_does_not_make_a_master():
    assert update(Rating(), program_rating(find_opponent("hard").seat()), 1).whole == 1300


@given(st.lists(st.tuples(st.sampled_from(LADDER), st.sampled_from([0, 0.5, 1])), max_size=80))
def test_a_win_never_costs_and_a_loss_never_pays(games):
    rating = Rating()
    for opponent, points in games:
        other = program_rating(opponent.seat())
        lost, drawn, won = (update(rating, other, it).value for it in (0, 0.5, 1))
        assert lost <= rating.value <= won and lost <= drawn <= won
        rating = update(rating, other, points)
        assert rating.value >= 100 and 0 < rating.deviation <= 500


def test_thousands_of_freak_results_leave_a_number():
    """Two people of very different strength share one name."""
    rating = Rating()
    weakest, strongest = (program_rating(LADDER[index].seat()) for index in (0, -1))
    for game in range(3000):
        rating = update(rating, *((strongest, 1) if game // 50 % 2 else (weakest, 0)))
        assert 100 <= rating.value < 5000 and math.isfinite(rating.volatility)


def test_a_program_is_rated_as_it_was_seated():
    champion, master = find_opponent("champion"), find_opponent("master")
    assert program_rating(Seat("Tetra", "champion", champion.rung)).value == champion.rating
    assert program_rating(Seat("Tetra", "champion", master.rung)).value == master.rating
    assert program_rating(sparring_partner(1234).seat()).value == 1234
