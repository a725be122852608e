"""Clocks, help and giving up, as both front ends get them from the session."""

import pytest

from game.ai.ladder import find_opponent
from game.engine import Board, format_moves, parse_moves
from game.engine.actions import DUEL, DUEL_TERMS, Action, Seat, Terms, TimeControl, Verb
from game.engine.score import Stars
from game.engine.symmetry import SYMMETRIES
from game.errors import InputError
from game.play import fair_play
from game.play.game_files import game_from_moves
from game.play.next_step import NextStep, next_step
from game.play.players import time_for_move
from game.store.settings import Lineup
from tests.games import HUMANS, UP_A_PEG, finished_games, lay, match_of, play, start, tick_until

MIDGAME = "a2 c1 b4 d3 b1 a3 c4 d2 a2 b4"
TRANSPOSED = "b1 d3 b4 c1 a2 d2 c4 a3 a2 b4"
BRUNO = (Seat("Anna"), find_opponent("medium").seat())
RATED = Terms(rated=True)


@pytest.fixture
def session(folder):
    running = start(folder.path)
    yield running
    running.close()


def saved(session, table):
    games = session.saves.games
    return games.read(table.journal.key)


def keep(session, match):
    """Save a game without touching the table."""
    journal = session.saves.games.create(match.setup)
    for action in match.actions:
        journal.add(action)
    journal.close()


def test_the_clock_runs_exactly_while_the_position_can_be_seen(session):
    table = session.new_game(HUMANS, 0)
    session.tick(2.0)
    session.tick(30.0, visible=False)
    table.paused = True
    session.tick(30.0)
    assert table.is_hidden and not (table.drop(0) or table.can_hint)
    table.paused = False
    session.tick(1.0)
    assert (table.clock(0), table.is_hidden) == (3.0, False)


def test_a_clock_survives_a_restart_runs_out_and_is_kept_for_the_next_game(session):
    table = session.new_game(HUMANS, 0, clock=TimeControl(10, 2))
    session.tick(4.0)
    play(table, "a1 b1")
    session.tick(1.0)
    session.leave()
    session.resume(session.game_to_continue())
    assert [session.table.time_left(seat) for seat in (0, 1)] == [7, 12]
    session.tick(7.0)
    match = session.table.match
    assert (match.ending.verb, match.winner, match.rated_points) == (Verb.TIMEOUT, 1, 0)
    assert session.play_again().time_left(0) == 10


@pytest.mark.parametrize("clock", [TimeControl(1), TimeControl(5, 1), TimeControl(60)])
def test_a_program_that_uses_all_it_is_given_never_runs_out_of_time(clock):
    longest = max((parse_moves(game["moves"]) for game in finished_games()), key=len)
    match = match_of("", terms=Terms(clock=clock))
    for peg in longest:
        seconds = time_for_move(match) or 2.0
        assert seconds < match.time_left(match.turn)
        match = match.apply(Action(Verb.DROP, match.turn, "", seconds, peg))


def test_a_program_can_lose_on_time(session, endless_thinking):
    seats = (Seat("Anna"), find_opponent("champion").seat())
    table = lay(session, match_of(MIDGAME + " d3", seats, terms=Terms(clock=TimeControl(600))))
    session.tick(600.0)
    assert (table.match.ending.verb, table.match.winner) == (Verb.TIMEOUT, 0)


@pytest.mark.parametrize("guests", [False, True])
def test_warnings_are_for_one_seat_and_noted_before_they_show(session, guests):
    table = session.new_game(session.seats_for(Lineup.HUMAN_HUMAN) if guests else HUMANS, 0)
    table.change_profile(1, warnings=True)
    session.tick(0.0)
    play(table, "a1")
    assert not (table.shows_warnings or table.match.assisted)
    session.tick(0.0)
    assert table.shows_warnings and saved(session, table).assisted
    play(table, "b1")
    assert not table.shows_warnings


def test_warnings_from_another_game_leave_an_open_one_rated(session):
    lay(session, match_of(MIDGAME, BRUNO, terms=RATED))
    session.leave()
    game = session.game_to_continue("Anna")
    session.new_game(HUMANS[::-1], 0).set_warnings(1, wanted=True)
    session.resume(game)
    session.tick(0.0)
    assert session.table.is_human_to_move and not session.table.match.assisted
    session.table.set_warnings(0, wanted=True)
    session.tick(0.0)
    assert session.table.shows_warnings


def test_only_the_first_help_in_a_game_asks(session):
    table = lay(session, match_of(MIDGAME, BRUNO))
    assert fair_play.help_at_table(session).needs_asking
    fair_play.help_at_table(session).stop_asking()
    assert not fair_play.help_at_table(session).needs_asking
    table.change_profile(0, ask_before_help=True)
    table.undo()
    assert not fair_play.help_at_table(session).needs_asking


@pytest.mark.slow
@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("moves", [TRANSPOSED, MIDGAME + " d3", MIDGAME[:-3]])
def test_playing_on_from_a_pasted_copy_makes_the_original_assisted(session, symmetry, moves):
    original = lay(session, match_of(MIDGAME, BRUNO))
    session.leave()
    pasted = game_from_moves([symmetry[peg] for peg in parse_moves(moves)])
    assert fair_play.help_on(session.saves, pasted).needs_asking
    assert not saved(session, original).assisted
    session.play_on(pasted, len(pasted.moves), BRUNO, 0)
    assert saved(session, original).assisted


def test_playing_on_from_an_early_ball_of_the_game_on_the_table_counts_too(session):
    table = lay(session, match_of(MIDGAME, BRUNO))
    session.play_on(table.match, 1, BRUNO, 0)
    assert saved(session, table).assisted


def test_a_hint_on_a_rebuilt_position_counts_and_leaves_continue_alone(session):
    original = lay(session, match_of(MIDGAME, BRUNO))
    table = session.new_game((Seat("Cleo"), Seat("Dan")), 0)
    play(table, TRANSPOSED)
    fair_play.help_at_table(session).accept()
    session.leave()
    assert saved(session, original).assisted
    assert session.game_to_continue().key == table.journal.key


def test_other_positions_and_finished_games_are_free(session):
    for moves in ("", "a1", MIDGAME, UP_A_PEG):
        keep(session, match_of(moves))
    swapped = format_moves(parse_moves("c1 a2 d3 b4 a3 b1 d2 c4 b4 a2"))
    for source in (Board(), match_of(UP_A_PEG), match_of(swapped)):
        assert fair_play.help_on(session.saves, source).games == []


def test_an_open_duel_allows_no_help(session):
    keep(session, match_of(MIDGAME, mode=DUEL, terms=DUEL_TERMS))
    with pytest.raises(InputError, match="Anna against Bernd is still open"):
        session.play_on(game_from_moves(parse_moves(TRANSPOSED)), 10, BRUNO, 0)
    assert session.table is None


def test_a_game_in_another_window_cannot_be_helped_from_here(session, folder):
    table = lay(session, match_of(MIDGAME))
    assert (
        "another window" in fair_play.help_on(start(folder.path).saves, table.match.board).refusal
    )


@pytest.mark.parametrize("by_the_title", [False, True])
def test_a_rated_game_given_up_for_a_new_one_is_lost(session, by_the_title):
    table = lay(session, match_of(MIDGAME, BRUNO, terms=RATED))
    if by_the_title:
        session.leave()
    assert session.at_stake(HUMANS).moves == table.match.moves
    session.new_game(HUMANS)
    assert saved(session, table).rated_points == 0


def test_play_again_gives_it_up_too_and_the_loser_begins(session):
    lay(session, match_of(MIDGAME, BRUNO, terms=RATED))
    match = session.play_again().match
    assert (match.tally.wins, match.turn) == ((0, 1), 0)


@pytest.mark.parametrize(
    ("match", "seats"),
    [
        (match_of(MIDGAME[:17], BRUNO, terms=RATED), BRUNO),
        (match_of(MIDGAME, BRUNO), BRUNO),
        (match_of(MIDGAME, terms=RATED), HUMANS),
        (match_of(MIDGAME, BRUNO, terms=RATED), (Seat("Bernd"), BRUNO[1])),
        (match_of(MIDGAME, BRUNO, terms=RATED), HUMANS[::-1]),
    ],
    ids=["six balls", "unrated", "two people", "somebody else's new game", "joining it"],
)
def test_other_games_stay_open(session, match, seats):
    table = lay(session, match)
    assert session.at_stake(seats) is None
    session.new_game(seats)
    assert not saved(session, table).is_over


def test_quitting_is_never_a_loss(session, folder):
    table = lay(session, match_of(MIDGAME, BRUNO, terms=RATED))
    session.close()
    start(folder.path).new_game(BRUNO, 0)
    assert not saved(session, table).is_over


def test_the_next_step_is_a_star_once_then_the_next_rung_and_after_a_loss_the_coach(session):
    mira = find_opponent("5")
    for star in (Stars.WIN, Stars(0)):
        table = lay(session, match_of(UP_A_PEG[:-3], BRUNO))
        assert next_step(session) is None
        play(table, "a1")
        assert next_step(session) == NextStep(star, mira)
    table = lay(session, match_of(UP_A_PEG[:-3], BRUNO, starter=1))
    tick_until(session, lambda: table.match.is_over)
    assert next_step(session) == NextStep(coach=True)
