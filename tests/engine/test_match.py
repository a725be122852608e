import pytest

from game.engine import InputError, format_moves
from game.engine.actions import DUEL, DUEL_TERMS, Action, Seat, Tally, Terms, TimeControl, Verb
from game.engine.score import Score, score
from tests.games import UP_A_PEG, finished_games, match_of

AGAINST_OTTO = (Seat("Jörg"), Seat("Otto", "amateur", 3))
PROGRAMS = (Seat("Pip", "classic1", 1), Seat("Otto", "amateur", 3))
DRAW = next(game["moves"] for game in finished_games() if game["result"] == "draw")
UNDO = Action(Verb.UNDO, 0, "")


@pytest.mark.parametrize(
    ("moves", "starter", "left"),
    [("a1 b1 c1", 0, "a1 b1"), ("a1 b1 c1 d1", 0, "a1 b1"), ("a1 b1 c1", 1, "a1")],
)
def test_undo_takes_back_the_humans_move_and_the_reply(moves, starter, left):
    match = match_of(moves, AGAINST_OTTO, starter).apply(UNDO)
    assert (format_moves(match.moves), match.turn, match.assisted) == (left, 0, True)


def test_undo_at_one_screen_takes_one_ball_and_repeats():
    assert format_moves(match_of("a1 b1 c1").apply(UNDO).apply(UNDO).moves) == "a1"


@pytest.mark.parametrize(
    "match",
    [
        match_of("a1", AGAINST_OTTO, starter=1),
        match_of("a1 b1", PROGRAMS),
        match_of("a1 b1", mode=DUEL, terms=DUEL_TERMS),
        match_of(UP_A_PEG, AGAINST_OTTO),
        match_of("", opening=(1, 2)),
    ],
)
def test_where_undo_is_refused(match):
    assert not match.can_undo
    with pytest.raises(InputError):
        match.apply(UNDO)


@pytest.mark.parametrize(("moves", "tally"), [(UP_A_PEG, Tally((2, 2))), (DRAW, Tally((2, 1), 1))])
def test_undo_reopens_a_loss_or_a_draw_and_takes_it_off_the_tally(moves, tally):
    ended = match_of(moves, AGAINST_OTTO, starter=1, tally=Tally((2, 1)))
    assert ended.tally == tally
    assert not ended.apply(UNDO).is_over
    assert ended.apply(UNDO).tally == Tally((2, 1))


def test_who_begins_the_next_game():
    assert match_of(UP_A_PEG, starter=1).next_starter == 0
    assert match_of("b2 " + UP_A_PEG, starter=1).next_starter == 1
    assert match_of(DRAW, starter=1).next_starter == 0
    assert match_of("a1", starter=0).next_starter == 1


def test_a_resignation_counts_in_the_series_only_and_an_abort_nowhere():
    resigned = match_of("a1 b1").apply(Action(Verb.RESIGN, 1, ""))
    aborted = match_of("a1 b1").apply(Action(Verb.ABORT, 1, ""))
    assert (resigned.tally, score(resigned)) == (Tally((1, 0)), None)
    assert (aborted.tally, score(aborted), aborted.is_over) == (Tally(), None, True)


def test_a_move_out_of_turn_and_a_hint_in_a_duel_are_refused():
    with pytest.raises(InputError, match="turn"):
        match_of("a1").apply(Action(Verb.DROP, 0, "", peg=3))
    with pytest.raises(InputError, match="no help"):
        match_of("", mode=DUEL, terms=DUEL_TERMS).apply(Action(Verb.HINT, 0, "", peg=3))


def test_the_parts_of_a_score():
    moves = "c1 a1 c3 b2 c3 b2 d4 c3 d4 d4 a3 d4"
    match = match_of(moves, AGAINST_OTTO, starter=1, seconds=4.0)
    assert score(match) == Score(30000, 200 * 26, 1000, 500, 1429)
    assert score(match).total == 38129


def test_the_best_of_several_lines_counts():
    match = match_of("a1 a2 b1 a2 c1 a3 a4 a2 b3 b4 c2 b4 d1")
    assert (len(match.board.winning_lines), score(match).line) == (2, 300)


@pytest.mark.parametrize("verb", [Verb.HINT, Verb.WARN])
def test_help_costs_the_rung_part_alone(verb):
    almost = match_of(UP_A_PEG[:-3], AGAINST_OTTO)
    win = Action(Verb.DROP, 0, "", peg=0)
    helped = almost.apply(Action(verb, 0, "", peg=0)).apply(win)
    assert score(helped) == score(almost.apply(win))._replace(opponent=0)


def test_only_a_humans_line_scores():
    assert score(match_of(UP_A_PEG, AGAINST_OTTO, starter=1)) is None
    assert score(match_of(DRAW)) is None
    assert score(match_of(UP_A_PEG)).opponent == 0


@pytest.mark.parametrize("terms", [Terms(), DUEL_TERMS])
@pytest.mark.parametrize("balls", [None, 7, 64])
def test_a_finished_game_cannot_be_resigned(terms, balls):
    with pytest.raises(InputError):
        match_of(UP_A_PEG, terms=terms).apply(Action(Verb.RESIGN, 0, "", balls=balls))


def test_only_a_remote_ending_can_cross_the_winning_ball():
    late = Action(Verb.ABORT, 1, "", balls=6)
    assert match_of(UP_A_PEG, terms=DUEL_TERMS).apply(late).rated_points is None
    with pytest.raises(InputError, match="number of balls"):
        match_of(UP_A_PEG).apply(late)


def test_redo_takes_back_undos_until_a_new_ball_falls():
    undo, redo = Action(Verb.UNDO, 0, ""), Action(Verb.REDO, 0, "")
    match = match_of("a1 b1 c1 d2", AGAINST_OTTO)
    undone = match.apply(undo).apply(undo)
    assert [len(it.moves) for it in (undone, undone.apply(redo))] == [0, 2]
    assert undone.apply(redo).apply(redo).board == match.board
    with pytest.raises(InputError, match="no undo"):
        undone.apply(Action(Verb.DROP, 0, "", peg=0)).apply(redo)


def test_a_rated_loss_stands_after_an_undo_but_help_before_it_unrates_the_game():
    undo, rated = Action(Verb.UNDO, 0, ""), Terms(rated=True)
    lost = match_of(UP_A_PEG, AGAINST_OTTO, starter=1, terms=rated)
    assert lost.rated_points == lost.apply(undo).rated_points == 0
    helped = match_of("a1 b1", AGAINST_OTTO, terms=rated).apply(undo)
    assert helped.apply(Action(Verb.RESIGN, 0, "")).rated_points is None
    assert match_of(DRAW, terms=rated).rated_points == 0.5
    assert match_of(UP_A_PEG).rated_points is None


def test_the_clock_gains_its_increment_with_each_ball():
    match = match_of("a1 b1 c1", seconds=4.0, terms=Terms(clock=TimeControl(60, 3)))
    assert (match.time_left(0), match.time_left(1)) == (58, 59)
    assert match.apply(Action(Verb.TIMEOUT, 1, "", 59)).winner == 0


def test_an_undo_takes_the_increment_back_and_never_costs_the_game():
    match = match_of("", AGAINST_OTTO, terms=Terms(clock=TimeControl(60, 10)))
    drops = Action(Verb.DROP, 0, "", peg=0), Action(Verb.DROP, 1, "", 5.0, peg=1)
    for _time in range(3):
        match = match.apply(drops[0]).apply(drops[1]).apply(UNDO)
    assert (match.time_left(0), match.time_left(1)) == (60, 75)
    late = match.apply(Action(Verb.REDO, 0, "")).apply(Action(Verb.THINK, 0, "", 65.0))
    assert (late.time_left(0), late.can_undo) == (5, False)
    assert late.apply(UNDO).moves == ()  # as a saved game of release 1.1 may have it
