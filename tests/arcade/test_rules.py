from collections import Counter
from datetime import date
from random import Random

import pytest
from make.tower import shows_idea
from msgspec.structs import replace

from game.ai.brain import Stop
from game.ai.search import races
from game.ai.search.position import Position
from game.arcade import wording
from game.arcade.rules import daily, rush, tower
from game.arcade.rules.floors import FLOORS
from game.arcade.rules.points import BALL_BONUS, Feat, earnings
from game.arcade.rules.runs import Answer, Day, Rush
from game.arcade.rules.tower import Run
from game.coach.rules import puzzles
from game.coach.rules.effort import Effort
from game.coach.rules.guessing import can_be_guessed, candidates
from game.coach.rules.moves import Motif
from game.engine import Board, peg_name
from game.engine.actions import Seat, Tally, Terms
from tests.games import UP_A_PEG, match_of

GROUND = FLOORS[0]
SEATS = (Seat("Anna"), GROUND.opponent.seat())


def feats(moves, multiplier=1):
    earned = earnings(match_of(moves, SEATS), GROUND, multiplier)
    return [(award.feat, award.multiplier) for award in earned.awards]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (UP_A_PEG, [(Feat.THREE, 1), (Feat.FOUR, 2)]),
        ("b1 a1 c2 a1 d4 a1 a1", [(Feat.BLOCK, 1)]),
        ("b1 d4 c1 d4 a2 c3 a3 b4 a1", [(Feat.DOUBLE, 1)]),
        ("a1 d4 a1 c3 b2 d2 b2 b4 a1 a1 b2", [(Feat.THREE, 1), (Feat.CHAIN, 2)]),
        ("a1 d4 a1 c3 b2 d2 b2 b4 a1 c1 b2", [(Feat.THREE, 1)]),  # the four was passed up
    ],
)
def test_feats_raise_the_multiplier(moves, expected):
    assert feats(moves) == expected


def test_a_quiet_ball_lowers_the_multiplier():
    assert feats(UP_A_PEG, 5) == [(Feat.THREE, 3), (Feat.FOUR, 4)]


def test_another_three_before_the_win_scores_less():
    prompt = "c4 b2 c4 d2 b1 d4 c1 d2 a2 c3 a3 b4 a1 d1 a4"
    stalled = prompt.replace("b4 a1", "b4 c4 c4 a1")
    totals = [earnings(match_of(it, SEATS), GROUND, 5) for it in (prompt, stalled)]
    assert totals[1].feats > totals[0].feats
    assert totals[1].total < totals[0].total


def test_no_ball_earns_more_than_it_costs_and_late_ones_earn_nothing():
    rng, late_balls = Random(5), 0
    for _game in range(3):
        match = match_of("", SEATS)
        while not match.is_over:
            board, before = match.board, earnings(match, GROUND, 5)
            quiet = [peg for peg in board.legal_pegs if not board.drop(peg).is_over]
            peg = rng.choice(quiet or board.legal_pegs)
            match = replace(match, moves=(*match.moves, peg), board=board.drop(peg))
            after = earnings(match, GROUND, 5)
            assert after.total <= before.total
            assert before.bonus - after.bonus in (0, BALL_BONUS)
            late_balls += not before.bonus
    assert late_balls


def test_a_lost_game_costs_a_life_the_multiplier_and_its_points():
    run = Run("a", Tally((2, 0)), 700, 4)
    lost = run.after(match_of("b1 a1 b1 a1 b1 b1 c3 a1 d2 a1", SEATS, tally=run.tally))
    assert (lost.lives, lost.floor.number, lost.score, lost.multiplier) == (2, 3, 700, 1)
    assert Run("a", Tally((4, 2), 1)).is_over
    assert Run("a", Tally((10, 1)), 700).score == 700 + 2 * tower.LIFE_POINTS


def test_only_a_runs_own_games_bear_its_score_out():
    terms = Terms(help=False, clock=GROUND.clock)
    won = match_of(UP_A_PEG, SEATS, terms=terms)
    score = Run.of("a", [won]).score
    assert tower.fault_in([won], score) is None
    assert str(score) in tower.fault_in([won], score + 1)
    assert "game 2" in tower.fault_in([won, won], 2 * score)
    assert "game 1" in tower.fault_in([match_of(UP_A_PEG, SEATS)], score)
    assert "game 1" in tower.fault_in(
        [match_of("a1", SEATS, terms=terms, opening=(0, 5, 0, 6, 0, 9))], 0
    )


@pytest.mark.parametrize("floor", [it for it in FLOORS if it.win_in], ids=lambda it: str(it.number))
def test_a_sample_of_the_starting_positions_is_proven_again(floor):
    for pegs in Random(floor.number).sample(floor.openings, 3):
        position = Position.of(Board.after(pegs))
        assert races.fastest_win(Effort(Stop()).engine(), position, floor.win_in) == floor.win_in
        assert shows_idea(floor, Board.after(pegs), Effort(Stop()).engine())


def test_a_game_from_a_position_that_is_no_longer_dealt_still_belongs_to_its_run():
    for floor in FLOORS[3:]:
        run = Run("a", Tally((floor.number - 1, 0)))
        retired = next(it for it in floor.known_openings if it not in floor.openings)
        setup = run.next_setup(SEATS[0], "", 0, Random(1))
        assert run.allows(replace(setup, opening=retired, starter=len(retired) % 2))


def test_ten_runs_that_lose_every_life_on_one_floor_repeat_no_position():
    rng, seen = Random(1), Counter()
    for floor in FLOORS[3:]:
        run = Run("a", Tally((floor.number - 1, 0)))
        for dealt in range(10 * tower.LIVES):
            setup = run.next_setup(SEATS[0], "", dealt, rng)
            assert len(setup.opening) % 2 == setup.starter  # the player is to move
            seen[puzzles.puzzle_id(Board.after(setup.opening))] += 1
        assert run.allows(setup)
    assert max(seen.values()) == 1


def solved(puzzle):
    line = puzzles.main_line(puzzle.board, puzzle.course)
    return Answer(puzzle.id, puzzles.pack(tuple(move.peg for move in line)))


def test_a_rush_gets_harder_repeats_nothing_and_can_be_checked():
    run, dealt = Rush("f3a9", "Anna"), []
    for _puzzle in range(25):
        dealt.append(rush.next_puzzle(run))
        run = replace(run, answers=(*run.answers, solved(dealt[-1])))
    ratings = [puzzle.rating for puzzle in dealt]
    assert ratings[::4] == sorted(ratings[::4])
    assert (dealt[0].win_in, len(set(dealt))) == (1, 25)
    assert not any(map(can_be_guessed, dealt))
    score = 100 * sum(puzzle.win_in for puzzle in dealt)
    assert rush.fault_in(run, score) is None
    assert rush.fault_in(run, score + 100)
    assert rush.fault_in(replace(run, answers=run.answers * 2), 2 * score)
    assert not rush.is_solved(Answer(dealt[-1].id, run.answers[-1].pegs[:-2]))


def test_a_saved_rush_with_a_puzzle_that_is_no_longer_dealt_still_scores():
    guessable = next(filter(can_be_guessed, puzzles.load_puzzles()))
    assert rush.fault_in(Rush("f3a9", "Anna", (solved(guessable),)), 100) is None


def test_a_date_keeps_its_puzzle_when_puzzles_are_added(monkeypatch):
    day, all_ = date(2027, 3, 14).toordinal() - 728, puzzles.all_puzzles()
    new = puzzles.Puzzle.from_row("0123456789\twin\t900\t5\trow\t00\t:0")
    monkeypatch.setattr(daily, "all_puzzles", lambda: (new, *reversed(all_)))
    assert daily.puzzle_of.__wrapped__(day).id == "e5fb5055b5"


def test_every_date_has_a_puzzle_that_grows_through_the_week():
    monday = date(2027, 1, 4).toordinal()
    found = [daily.puzzle_of(monday + day) for day in range(728)]
    assert len({puzzle.id for puzzle in found}) == 728
    assert [puzzle.win_in for puzzle in found] == [2, 2, 3, 3, 4, 4, 5] * 104


def test_from_2027_on_a_puzzle_has_one_solution_among_many_moves_and_a_point():
    first = date(2027, 1, 1).toordinal()
    for puzzle in map(daily.puzzle_of, range(first, first + 728)):
        assert len(puzzle.solutions) == 1
        assert candidates(puzzle) >= 8
        assert puzzle.board.ball_count < 48
        line = puzzles.main_line(puzzle.board, puzzle.course)
        assert sum(move.motif is not Motif.THREAT for move in line[:-3:2]) <= 1


def test_the_point_of_a_puzzle_is_one_sentence_that_names_its_moves():
    first = date(2027, 1, 1).toordinal()
    for puzzle in map(daily.puzzle_of, range(first - 728, first + 100, 5)):
        line = puzzles.main_line(puzzle.board, puzzle.course)
        point = wording.point(line)
        assert (point.count("."), peg_name(line[-3].peg) in point) == (1, True)


HOME = ["2027-03-01T20:00+01:00", "2027-03-02T08:00+01:00", "2027-03-03T23:50+01:00"]
HONOLULU = ["2027-03-01T20:00-10:00", "2027-03-02T21:00-10:00"]


@pytest.mark.parametrize(
    ("times", "now", "expected"),
    [
        (HOME, "2027-03-04T23:59+01:00", (3, 3)),
        (HOME, "2027-03-05T00:01+01:00", (0, 3)),
        ([*HOME, "2027-03-05T00:10+01:00"], "2027-03-05T09:00+01:00", (1, 3)),
        (HOME, "2027-03-02T23:00-10:00", (3, 3)),  # flown west, into yesterday
        (HONOLULU, "2027-03-04T09:00+13:00", (2, 2)),  # the 3rd was lost at the date line
        ([*HONOLULU, "2027-03-04T09:00+13:00"], "2027-03-05T09:00+13:00", (3, 3)),
        ([*HOME, "2031-01-01T12:00+01:00"], "2027-03-04T12:00+01:00", (3, 3)),  # a wrong clock
        ([*HOME, "1999-01-01T12:00+01:00"], "2027-03-04T12:00+01:00", (3, 3)),
    ],
)
def test_a_changed_date_or_zone_loses_no_streak(times, now, expected):
    days = [Day("Anna", daily.day_of(at), solved_at=at) for at in times]
    unsolved = Day("Anna", daily.day_of(now) - 1, misses=2)
    assert daily.streaks([*days, unsolved], now) == expected
