from dataclasses import replace

import pytest

from game.duel.protocol.message import Kind, Message
from game.duel.protocol.series import Series
from game.engine import Board, format_moves, parse_moves, parse_peg
from game.engine.actions import Verb
from game.engine.conditions import check_lines, line_cells
from game.errors import InputError
from game.sharing.envelope import MessageError
from tests.duel.helpers import AT

LOW, HIGH = "80000000", "90000000"


def line(text):
    return tuple(None if word == "*" else parse_peg(word) for word in text.split())


def hello(sender, *seen):
    return Message(sender, 0, 0, AT, Kind.HELLO, name=sender, seen=seen)


def say(sender, kind, balls=0, game=1):
    return Message(sender, game, 3, AT, kind, balls=balls)


def move(sender, ball, peg, *lines):
    return replace(say(sender, Kind.MOVE, ball), peg=parse_peg(peg), lines=tuple(map(line, lines)))


def after(*messages):
    series = Series((hello(LOW), hello(HIGH)), AT)
    for message in messages:
        series.apply(message)
    return series


def moves(text):
    return [move((LOW, HIGH)[n % 2], n + 1, peg) for n, peg in enumerate(text.split())]


@pytest.mark.parametrize(
    ("low_saw", "high_saw", "begins"),
    [((), (), LOW), ((HIGH,), (), HIGH), ((), (LOW,), LOW), ((HIGH,), (LOW,), LOW)],
)
def test_whoever_was_waiting_begins_else_the_lower_id(low_saw, high_saw, begins):
    hellos = (hello(LOW, *low_saw), hello(HIGH, *high_saw))
    assert Series(hellos, AT).ids[0] == Series(hellos[::-1], AT).ids[0] == begins


def test_the_first_matching_line_is_played_and_the_others_lapse():
    lines = ("a2 a3", "b3 b3 c2 d1", "* d4 c2 a4", "* b3 c3 c4")
    series = after(move(LOW, 1, "a1", *lines), move(HIGH, 2, "b3"))
    assert series.open_lines(0) == (line("c2 d1"), line("c3 c4"))
    series.apply(move(HIGH, 4, "c2"))
    assert format_moves(series.match.moves) == "a1 b3 b3 c2 d1"
    assert series.open_lines(0) == ()


def test_a_line_that_has_become_illegal_lapses():
    series = after(*moves("a1 a1"), move(LOW, 3, "a1", "* a1", "* b2"), move(HIGH, 4, "a1"))
    assert format_moves(series.match.moves) == "a1 a1 a1 a1 b2"


def test_both_sides_lines_can_play_a_game_to_its_end():
    series = after(move(LOW, 1, "a1", "* a1 * a1 * a1"), move(HIGH, 2, "b1", "* b1 * b1 * b1"))
    assert (len(series.match.moves), series.match.winner) == (7, 0)


@pytest.mark.parametrize(
    ("before", "one", "other", "balls", "ending"),
    [
        ("a1 b1 a1 b1 a1 b1", move(LOW, 7, "a1"), say(HIGH, Kind.RESIGN, 6), 6, (Verb.RESIGN, 1)),
        ("a1", say(LOW, Kind.RESIGN, 1), say(HIGH, Kind.ABORT, 1), 1, (Verb.ABORT, 1)),
        ("a1", say(LOW, Kind.RESIGN, 1), say(HIGH, Kind.RESIGN, 1), 1, (Verb.RESIGN, 0)),
        ("a1", say(LOW, Kind.BYE), move(HIGH, 2, "d4"), 1, (Verb.ABORT, 0)),
    ],
)
def test_messages_that_cross_give_one_result(before, one, other, balls, ending):
    match = after(*moves(before), one, other).match
    assert match == after(*moves(before), other, one).match
    assert (len(match.moves), (match.ending.verb, match.ending.seat)) == (balls, ending)


def test_moves_made_with_a_resigners_lines_are_void_but_no_fault():
    opening, resign = move(LOW, 1, "a1", "* a2"), say(LOW, Kind.RESIGN, 1)
    assert after(opening, resign, move(HIGH, 2, "b1"), move(HIGH, 4, "b2")).match.moves == (0,)


def test_the_loser_begins_the_rematch():
    won = moves("a1 b1 a1 b1 a1 b1 a1")
    series = after(*won, say(LOW, Kind.REMATCH), say(HIGH, Kind.REMATCH))
    assert (series.match.setup.starter, series.match.tally.wins) == (1, (1, 0))
    assert series.games[0].setup.game_id != series.match.setup.game_id


@pytest.mark.parametrize(
    ("before", "message", "reason"),
    [
        ("a1", move(LOW, 2, "a2"), "out of turn"),
        ("a1", move(HIGH, 4, "a2"), "ball 2 is due"),
        ("a1 a1 a1 a1", move(LOW, 5, "a1"), "a1: that peg is full"),
        ("a1 b1 a1 b1 a1 b1 a1", move(HIGH, 8, "b1"), "already over"),
        ("a1 b1 a1 b1 a1 b1 a1", say(HIGH, Kind.RESIGN, 7), "already over"),
        ("a1 b1 a1", say(LOW, Kind.RESIGN, 2), "number of balls"),
        ("a1", say(HIGH, Kind.ABORT, 2), "number of balls"),
        ("a1", say(HIGH, Kind.REMATCH), "not over"),
        ("a1", say(HIGH, Kind.RESIGN, 1, game=2), "not game 2"),
        ("a1", say(HIGH, Kind.KNOCK), "already paired"),
    ],
)
def test_what_breaks_the_rules_changes_nothing(before, message, reason):
    series = after(*moves(before))
    with pytest.raises(MessageError, match=reason):
        series.apply(message)
    assert series.match == after(*moves(before)).match


def test_a_line_being_entered_shows_where_its_balls_land():
    assert line_cells(Board.after([0]), line("a1 a1 * b1 b1")) == [16, 32, None, 1, 17]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["a1 a1"], "full"),
        (["c1"], "end with your reply"),
        (["c1 *"], "must name a peg"),
        (["* d1 * d1 * d1 * d1 * c1"], "already over"),
        (["c1 c1"] * 17, "at most 16"),
    ],
)
def test_a_line_that_can_never_be_played_is_refused(lines, reason):
    with pytest.raises(InputError, match=reason):
        check_lines(Board.after(parse_moves("a1 a1 a1")), list(map(line, lines)))
