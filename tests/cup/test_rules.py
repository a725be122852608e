import os
from collections import Counter
from functools import cache, reduce
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from game.cup import wording
from game.cup.rules import planning, progress
from game.cup.rules.cup import Arrived, Cup, Entrant, Format, Handicap, Left, Played, Playing
from game.cup.rules.knockout import Bracket
from game.engine.actions import TimeControl

ROUND_ROBIN, KNOCKOUT = Format


def entrant(number):
    return Entrant(f"id-{number * 7919}", 2000 - 10 * number)


def cup_of(count, format_=ROUND_ROBIN, minutes=60, rounds=1):
    plan = replace(planning.propose(count, minutes, format_, Handicap.NONE), rounds=rounds)
    return reduce(Cup.joined_by, map(entrant, range(count)), Cup(plan))


def play(cup, games=999, pick=min):
    while games and (pair := progress.next_pair(cup)):
        cup, games = cup.after(Played(pair, pick(pair))), games - 1
    return cup


def places(cup):
    return [(place.entrant, place.number) for place in progress.ranking(cup)]


@cache
def can_avoid_three_in_a_row(left, last_two):
    """By trying every order."""
    return not left or any(
        not (len(last_two) == 2 and set(pair).intersection(*last_two))
        and can_avoid_three_in_a_row(left[:n] + left[n + 1 :], (*last_two[-1:], pair))
        for n, pair in enumerate(left)
    )


def check_call(cup, pair):
    assert set(pair) <= set(cup.present)
    left = [tuple(sorted(it)) for _round, it in progress.open_pairs(cup)]
    last_two, called = tuple(game.pair for game in cup.games[-2:]), tuple(sorted(pair))
    is_third = len(last_two) == 2 and set(pair).intersection(*last_two)
    if len(left) <= 8 and can_avoid_three_in_a_row(tuple(left), last_two):
        left.remove(called)
        assert not is_third
        assert can_avoid_three_in_a_row(tuple(left), (*last_two[-1:], called))
    elif is_third:  # then somebody has more games left than the others' can keep apart
        assert 3 * max(Counter(n for it in left for n in it).values()) > 2 * len(left) - 6


def check_table(cup, left_behind):
    """Counts from the list of games alone."""
    here, seen, points, games = set(cup.present), Counter(), Counter(), Counter()
    met = Counter(frozenset(game.pair) for game in cup.games)
    for game in cup.games:
        seen[frozenset(game.pair)] += 1
        gone, meeting = set(game.pair) - here, seen[frozenset(game.pair)]
        if all(
            met[frozenset((it, other))] >= meeting
            for it in gone
            for other in here & left_behind[it]
        ):
            for it in game.pair:
                points[it] += {None: 0.5, it: 1}.get(game.winner, 0)
                games[it] += 1
    ranking = progress.ranking(cup)
    assert {(it.entrant, it.points, it.games) for it in ranking} == {
        (n, points[n], games[n]) for n in range(len(cup.entrants))
    }
    assert [it.points for it in ranking] == sorted(points[it.entrant] for it in ranking)[::-1]


def evening(count, format_, rng):
    """With arrivals, departures and returns, and games that use up both clocks."""
    plan = planning.propose(count, rng.choice((30, 60, 120, 240)), format_, Handicap.NONE)
    cup = reduce(Cup.joined_by, map(entrant, range(count)), Cup(plan))
    left_behind, longest = {}, 2 * (plan.clock.seconds + 32 * plan.clock.increment)
    chance, spent, promised = 2 / progress.games_left(cup), 0, None
    while pair := progress.next_pair(cup):
        promised = promised or 60 * plan.minutes + planning.overrun(cup)
        if rng.random() < min(0.3, chance):
            who = rng.choice([*range(len(cup.entrants)), *[len(cup.entrants) % 16] * count])
            if who == len(cup.entrants):
                cup = cup.joined_by(entrant(who))
            else:
                cup = cup.after(Left(who) if who in cup.present else Arrived(who))
            promised, left_behind[who] = None, set(cup.present)
            continue
        check_call(cup, pair)
        cup = cup.after(Played(pair, rng.choice((*pair, *pair, None)), longest))
        spent += longest + 90
        assert spent <= round(promised, 6)
    if format_ is ROUND_ROBIN:
        check_table(cup, left_behind)
        met = Counter(frozenset(game.pair) for game in cup.games)
        assert {met[frozenset(it)] for it in combinations(cup.present, 2)} <= {plan.rounds}
    elif len(cup.present) > 1:
        assert len(progress.winners(cup)) <= 1
    assert all(any(it in game.pair for game in cup.games) for it in progress.winners(cup))


@pytest.mark.parametrize("format_", Format)
def test_an_evening_with_comings_and_goings_is_fair_and_ends_in_time(format_):
    for seed, count in enumerate((*range(3, 17), *[3, 4, 5] * 8)):
        evening(count, format_, Random(seed))


@pytest.mark.slow
@pytest.mark.parametrize("format_", Format)
def test_many_evenings(format_):
    for seed in range(int(os.environ.get("FOURFALL_CUPS", "280"))):
        evening(3 + seed % 14, format_, Random(seed))


@pytest.mark.parametrize("count", range(3, 17))
def test_waiting_and_first_moves_are_shared_evenly(count):
    pairs = [game.pair for game in play(cup_of(count)).games]
    for it in range(count):
        own = [n for n, pair in enumerate(pairs) if it in pair]
        assert abs(2 * sum(pairs[n][0] == it for n in own) - len(own)) <= 1
        gaps = [later - n - 1 for n, later in zip([-1, *own], own, strict=False)]
        assert max(gaps) <= count
        assert count < 5 or min(gaps[1:]) > 0


def test_two_who_meet_twice_each_begin_once():
    pairs = [game.pair for game in play(cup_of(4, rounds=2)).games]
    assert len(set(pairs)) == len(pairs) == 12


@pytest.mark.parametrize("minutes", [30, 60, 90, 120, 240])
def test_a_proposal_fits_unless_even_the_fastest_knockout_cannot(minutes):
    for count in range(3, 17):
        plan = planning.propose(count, minutes, None, Handicap.NONE)
        cup = replace(cup_of(count), plan=plan)
        fastest = (count - 1) * planning.game_seconds(TimeControl(60, 1))
        assert bool(planning.overrun(cup)) == (fastest > 60 * minutes)


def test_a_family_of_five_plays_ten_games_in_an_hour_and_a_crowd_a_knockout():
    assert planning.propose(5, 60, None, Handicap.NONE).format is ROUND_ROBIN
    assert planning.propose(10, 60, None, Handicap.NONE).format is KNOCKOUT


def test_a_time_handicap_makes_no_game_longer():
    weaker, stronger = planning.clocks(TimeControl(180, 2), 900)
    assert (weaker, stronger) == (TimeControl(270, 2), TimeControl(90, 2))


def test_going_to_bed_leaves_the_others_as_if_one_had_never_come():
    stayed = play(play(cup_of(5), 4, max).after(Left(4)), pick=max)
    assert places(stayed) == [*places(play(cup_of(4), pick=max)), (4, None)]


def test_whoever_has_played_everybody_keeps_the_trophy_in_bed():
    cup = cup_of(4)
    while sum(0 in game.pair for game in cup.games) < 3:
        cup = play(cup, 1)
    assert progress.winners(play(cup.after(Left(0)).joined_by(entrant(4)))) == [0]


def test_finishing_now_crowns_the_leader_and_nobody_before_the_first_game():
    assert progress.winners(replace(cup_of(5), is_stopped=True)) == []
    assert progress.winners(play(cup_of(5), 1)) == []
    assert progress.winners(replace(play(cup_of(5), 1), is_stopped=True)) == [0]


@pytest.mark.parametrize("count", range(3, 17))
def test_the_two_best_meet_in_the_final_and_nobody_plays_three_in_a_row(count):
    cup = play(cup_of(count, KNOCKOUT))
    pairs = [set(game.pair) for game in cup.games]
    assert (len(pairs), pairs[-1], places(cup)[:2]) == (count - 1, {0, 1}, [(0, 1), (1, 2)])
    assert not any(a & b & c for a, b, c in zip(pairs, pairs[1:], pairs[2:], strict=False))


def test_a_finalist_who_leaves_hands_the_place_to_the_one_they_beat():
    cup = play(cup_of(4, KNOCKOUT), 2).after(Left(0))
    assert set(progress.next_pair(cup)) == {1, 3}


def test_after_a_draw_whoever_moved_second_goes_on():
    cup = play(cup_of(4, KNOCKOUT), pick=lambda pair: None)
    assert progress.winners(cup) == [cup.games[-1].pair[1]]


def test_a_latecomer_plays_for_a_place_until_everybody_has_won_twice():
    cup = play(cup_of(4, KNOCKOUT), 2).joined_by(entrant(4))
    assert (4 in progress.next_pair(cup), progress.games_left(cup)) == (True, 2)
    assert not Bracket(play(cup_of(8, KNOCKOUT), 6)).takes_latecomers


def test_a_knockout_that_is_cut_short_goes_to_whoever_has_come_furthest_by_winning():
    cup = cup_of(6, KNOCKOUT)
    assert progress.winners(replace(play(cup, 1), is_stopped=True)) == [
        play(cup, 1).games[0].winner
    ]
    assert progress.winners(replace(play(cup, 3), is_stopped=True)) == [
        play(cup, 3).games[2].winner
    ]


@pytest.mark.parametrize("count", range(3, 10))
def test_coming_or_going_during_a_knockout_game_is_as_if_it_came_after_it(count):
    for games in range(count - 1):
        cup = play(cup_of(count, KNOCKOUT), games)
        pair = progress.next_pair(cup)
        running = replace(cup, playing=Playing("key", pair, len(cup.events)))
        other = min(set(range(count)) - set(pair))
        for change in (lambda it: it.joined_by(entrant(20)), lambda it: it.after(Left(other))):  # noqa: B023
            assert pair in [it for _round, it in progress.open_pairs(change(running))]
            assert change(running).with_result(pair[0]) == change(cup.after(Played(pair, pair[0])))
        ended = play(running.joined_by(entrant(20)).with_result(pair[0]))
        assert Bracket(running).takes_latecomers <= any(count in it.pair for it in ended.games)


def test_two_latecomers_cost_the_second_round_and_some_time_but_not_the_evening():
    cup = play(cup_of(3, rounds=2), 1)
    for number in 3, 4:
        cup = planning.refitted(cup.joined_by(entrant(number)))
    assert (progress.games_left(cup), planning.overrun(cup)) == (9, 0)
    begun = play(cup_of(3, rounds=2), 4).joined_by(entrant(3))
    assert planning.refitted(begun).plan.rounds == 2


def test_the_podium_says_what_parted_equal_points():
    cup = cup_of(4)
    for pair in (0, 1), (0, 2), (3, 0), (1, 2), (1, 3), (2, 3):
        cup = cup.after(Played(pair, pair[0]))
    assert "the games between them" in wording.tie_break(cup)
    assert wording.tie_break(play(cup_of(4))) == ""
