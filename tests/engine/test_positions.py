import pytest

from game.engine import Board, InputError, Side, parse_moves, parse_peg
from game.engine.positions import format_position, moves_to, parse_position, with_ball, without_ball
from game.engine.variations import Variations
from tests.games import finished_games, random_boards


def test_the_documented_example_as_people_type_it():
    board = Board.after(parse_moves("a1 a1 d4"))
    assert format_position(board) == "xo,,,/,,,/,,,/,,,x"
    for text in ("xo,,,/,,,/,,,/,,,x", ' "XO, , , / ,,, /\r\n,,,/,,,X"\n'):
        assert parse_position(text) == board


def test_positions_of_games_are_read_back_and_reached_again():
    finished = [Board.after(parse_moves(game["moves"])) for game in finished_games()[::4]]
    for board in [*random_boards(41, 60), *finished]:
        assert parse_position(format_position(board)) == board
        assert Board.after(moves_to(board)) == board


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "4 rows"),
        (",,,/,,,/,,,", "this has 3"),
        (",,,/,,/,,,/,,,", "row 2 has 3"),
        (",,,/,x0,,/,,,/,,,", "peg b2, 'x0'"),
        (",,,/,x0o,,/,,,/,,,", "peg b2, 'x0o'"),
        ("xoxox,,,/,,,/,,,/,,,", "peg a1"),
        ("xx,,,/,,,/,,,/,,,", "has 2 of the balls and the other 0"),
        ("o,,,/,,,/,,,/,,,", "has 0 of the balls and the other 1"),
        ("xxxx,oo,oo,/,,,/,,,/,,,", "after a side had four"),
        ("x" * 2000, "at most"),
    ],
)
def test_a_bad_position_is_refused_with_the_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_position(text)


def test_a_position_that_no_order_of_moves_reaches():
    assert moves_to(parse_position("ox,,,/,,,/,,,/,,,")) is None


def test_balls_are_set_up_in_any_order():
    board = Board()
    for side in (Side.SECOND, Side.SECOND, Side.FIRST, Side.SECOND, Side.FIRST):
        board = with_ball(board, 5, side)
    assert format_position(board) == ",,,/,ooxo,,/,,,/,,,"
    assert format_position(without_ball(without_ball(board, 5), 0)) == ",,,/,oox,,/,,,/,,,"


def tree_of(*lines):
    return Variations(Board(), map(parse_moves, lines))


def test_a_new_move_begins_a_variation_and_stepping_remembers_it():
    tree = tree_of("a1 b2 c3")
    tree.step(-2)
    tree.play(parse_peg("d4"))
    tree.play(parse_peg("d1"))
    assert (str(tree), tree.is_on_main_line) == ("a1 b2 (d4 d1) c3", False)
    tree.step(-9)
    tree.step(9)
    assert tree.board == Board.after(parse_moves("a1 d4 d1"))
    tree.switch()
    assert (tree.path, tree.is_on_main_line) == ((0, 5), True)


def test_promoting_and_deleting():
    tree = tree_of("a1 b2 c3", "a1 d4 d1", "a1 d4 d2")
    assert (str(tree), tree.path) == ("a1 b2 (d4 d1 (d2)) c3", (0, 5, 10))
    tree.go_to((0, 15, 7))
    tree.promote()
    assert str(tree) == "a1 d4 (b2 c3) d2 (d1)"
    tree.step(-1)
    tree.delete()
    assert (str(tree), tree.line) == ("a1 b2 c3", (0, 5, 10))


def test_an_illegal_move_changes_nothing():
    tree = tree_of("a1 a1 a1 a1")
    with pytest.raises(InputError, match="full"):
        tree.play(0)
    assert (str(tree), tree.path) == ("a1 a1 a1 a1", (0,) * 4)
