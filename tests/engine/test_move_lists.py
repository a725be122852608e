"""Every line of a list of moves is read, or named as left out, or the list is refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import Board, InputError, format_moves, parse_moves
from game.engine.move_lists import read_games, read_tree

WON = "b2 c3 b2 c2 b2 b3 b2"


def games(text):
    return [format_moves(game.lines[0]) for game in read_games(text).games]


def notes(text):
    found, left_out = read_games(text)
    return left_out + [note for game in found for note in game.notes.values()]


@pytest.mark.parametrize(
    "text",
    [
        "5 10 5 6 5 9 5",
        "05,10,05,06,05,09,05",
        "[5, 10, 5, 6, 5, 9, 5]",
        '[\n  "b2", "c3", "b2", "c2",\n  "b2", "b3", "b2"\n]',
        "['b2', 'c3', 'b2', 'c2', 'b2', 'b3', 'b2']",
        "1. 5 10 2. 5 6 3. 5 9?? 4. 5 1-0",
        "1) 5 10 (4 4)\n2) 5 6 (7 (8))\n3) 5 9\n4) 5",
        "Game 12\n5 10 5 6 5 9 5",
        "Rematch after b2 opening\n5\n10\n5\n6\n5\n9\n5",
        "Game 3: 5 10 5\n6 5 9 5",
        "b2/1 c3/1 b2/2 c2/1 b2/3 b3/1 b2/4",
        "1. b2! c3?! 2. b2 c2 $2 3. b2+ b3 ?? 4. b2# 1-0",
        "1. b2 1... c3 2. b2 2... c2 3. b2 3... b3 4. b2 1:0",
        "1. b2 2. c3 3. b2 4. c2 5. b2 6. b3 7. b2.",
        "0. b2 c3 1. b2 c2 2. b2 b3 3. b2",
        "b2 c3 b2 c2 b2 b3 (b2 a1 [a2]) b2\n\n1-0",
        '[Event "Club"]\n[White "Anna"]\n\n1. b2 {a1 was\n\nbetter} c3 2. b2 c2 3. b2 b3 4. b2 1-0',
        "b2-c3-b2-c2-b2-b3-b2",
        "b2c3b2c2b2b3b2",
        "- b2 c3\n- b2 c2\n- b2 b3\n- b2",
        "No;Anna;Ben\n1;b2;c3\n2;b2;c2\n3;b2;b3\n4;b2;",
        "| # | Anna | Ben |\n|-|-|-|\n| 1 | b2 | c3 |\n| 2 | b2 | c2 |\n| 3 | b2 | b3 |\n4|b2",
        "Moves: b2 c3 b2\nc2 b2 b3 b2",
        "Züge b2\nc3 b2 c2 b2 b3 b2",
        "Sunday\nMoves: b2 c3 b2 c2 b2 b3 b2",
        "Game #3: b2 c3 b2\nc2 b2 b3 b2",
        "Anna - Ben, 17.05.2031: b2 c3 b2\nc2 b2 b3 b2",
        "Anna against Ben 1. b2 c3\n2. b2 c2 3. b2 b3 4. b2",
        "Move 1: b2 c3\nMove 2: b2 c2\nMove 3: b2 b3\nMove 4: b2",
        "Turn 1: b2 c3\nTurn 2: b2 c2\nTurn 3: b2 b3\nTurn 4: b2",
        "b2 c3# b2 c2 b2 b3 (c1 b2#) b2#",
        "Game 1: b2\nc3 b2 c2 b2 b3 b2",
        "1. b2 c3\n\n2. b2 c2\n\n3. b2 b3\n\n4. b2",
    ],
)
def test_one_game_as_people_and_programs_write_it(text):
    assert (games(text), notes(text), format_moves(parse_moves(text))) == ([WON], [], WON)


@pytest.mark.parametrize(
    "title",
    [
        "Game 12",
        "12",
        "1995",
        "12 May 2031",
        "2031-05-17 18:05",
        "17.05.2031",
        "Rematch after b2 opening",
        "Round 1: b2 opening",
        "Why b2 beats c3 every time",
        "Anna - Ben 1-0",
        "(Club night)",
        "Game #3",
        "Moves:",
        "=====",
    ],
)
def test_a_title_stays_a_title(title):
    assert (games(f"{title}\n{WON}"), notes(f"{title}\n{WON}")) == ([WON], [])


@pytest.mark.parametrize(
    "text",
    [
        "1. b2 c3 2. b2\n1. d1 a4 2. c2",
        "1. b2 c3 2. b2 1. d1 a4 2. c2",
        "1;b2;c3\n2;b2\n1;d1;a4\n2;c2",
        "Game 1\nb2 c3 b2\nGame 2\nd1 a4 c2",
        "Game 1: b2 c3 b2\nGame 2: d1 a4 c2",
        "b2 c3 b2\n\nThe rematch\nd1 a4 c2",
        "b2 c3 b2\nThe rematch\n1. d1 a4 2. c2",
        "b2 c3 b2 *\nd1 a4 c2 *",
        "[5, 10, 5]\n[3, 12, 6]",
    ],
)
def test_several_games_are_told_apart(text):
    assert games(text) == ["b2 c3 b2", "d1 a4 c2"]
    with pytest.raises(InputError, match="another game begins here"):
        parse_moves(text)


def test_bare_lists_that_cannot_be_one_game_are_several():
    assert games("5 6 5 6 5 9\n10\n\n5 5 5 6 6 9\n0")[1] == "b2 b2 b2 c2 c2 b3 a1"
    assert games(f"{WON}\nd1 a4 c2\n{WON}") == [WON, "d1 a4 c2", WON]
    assert games(f"b2 b2 c2\n{WON}") == ["b2 b2 c2", WON]


def test_notes_on_lines_left_out_are_not_repeated_for_each_game():
    found, left_out = read_games("Club\nnight\na1 *\n" * 200)
    assert (len(found), len(left_out), any(game.notes for game in found)) == (200, 200, False)


def test_a_game_may_follow_a_finished_one_after_a_blank_line():
    assert games(f"{WON}\n\nd1 a4") == [WON, "d1 a4"]


@pytest.mark.parametrize(
    ("text", "moves", "note"),
    [
        ("b2 c3 b2\n\nd1 a4 c2", "b2 c3 b2 d1 a4 c2", "line 3, 'd1': read as the same game"),
        ("1. b2 c3\n2. b2 c2\n4. a1", "b2 c3 b2 c2 a1", "line 3, '4.': this number does not fit"),
        ("b2 c3 b2\nd1 a4 c2", "b2 c3 b2 d1 a4 c2", "line 2, 'd1': read as the same game"),
        ("1 5 9 7\n2 6 10", "b1 b2 b3 d2 c1 c2 c3", "line 2, '2': read as the same game"),
        ("1,1\n2,2\n0,3", "b1 b1 c1 c1 a1 d1", "line 1, '1': each number is read as a peg"),
        ("1,1 2,2 0,3", "b1 b1 c1 c1 a1 d1", "line 1, '1': each number is read as a peg"),
        ("b2 c3 0-1", "b2 c3", "line 1, '0-1': the moves alone do not decide"),
        ("Opening: a1\nb2 c3", "b2 c3", "line 1, 'Opening: a1': read as a title"),
        ("The a1 d4 opening\nb2 c3", "b2 c3", "line 1, 'The a1 d4 opening': read as a title"),
        ("Opening b2 c3\nb2 c3 a1", "b2 c3 a1", "line 1, 'Opening b2 c3': read as a title"),
        (
            "\u04301 \u04413\nb2 c3",
            "b2 c3",
            "line 1, '\u04301 \u04413': read as a title",
        ),  # Cyrillic
        ("3D\nb2\nc3", "b2 c3", "line 1, '3D': read as a title"),
        ("v2\nb2,c3", "b2 c3", "line 1, 'v2': read as a title"),
        ("A5\nb2 c3", "b2 c3", "line 1, 'A5': read as a title"),
        ("Club night\nAnna and Ben\nb2 c3", "b2 c3", "line 2, 'Anna and Ben': left out"),
        (f"{WON}\nAnna wins.", WON, "line 2, 'Anna wins.': left out"),
    ],
)
def test_what_may_have_been_meant_otherwise_is_said(text, moves, note):
    (said,) = notes(text)
    assert (games(text), said[: len(note)]) == ([moves], note)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("row,col\n1,1\n2,2\n1,1", "line 1, 'row,col': .*not as row and column"),
        ("Player 1: b2\nPlayer 2: c3\nPlayer 1: b2", "line 1, 'Player': not a peg"),
        *((f"b2{gap}c3", "'c3': is a move missing") for gap in (" ? ", ", ??, ", "\n_\n")),
        ("1. a1 d4 2. ? b2", "'?': not a peg"),
        ("e1\nd4\nb2", "line 1, 'e1': not a peg"),
        ("b22 c3\nd4", "line 1, 'b22': not a peg"),
        ("al d4\nb2", "line 1, 'al': not a peg"),
        ("b2 c3\noops\nb2", "line 2, 'oops': not a peg"),
        ("b2 c3\noops", "line 2, 'oops': not a peg"),
        ("Sunday\n1. b2 c3\nlook up\n2. b2", "line 3, 'look up': not a peg"),
        pytest.param("a1 *\n" * 50_001, "at most 100,000 words", marks=pytest.mark.slow, id="long"),
        ("just words", "line 1, 'just': not a peg"),
        ("Moves: b2 c3 oops\nb2", "line 1, 'oops': not a peg"),
        ("Sunday b2 c3 b2\nc2 b2", "line 1, .*a title or moves"),
        ("b2 10 b2", "line 1, '10': not a peg"),
        ("5 10 5\nc2 b2", "line 1, '5': not a peg"),
        ("1 b2 c3 7 b2", "'7': this number does not fit"),
        ("1,b2,1\n2,c3,1", "line 2, '2': not a peg"),
        ("5 16", "'16': not a peg; their numbers run from 0 to 15"),
        ("5 -1", "'-1': not a peg"),
        ("5.0 10.0", "'5.': this number does not fit"),
        ("1,5,10\n2,5,6\n3,5", "line 1, .*Put a dot after a move number"),
        ("b2/1 b2/3", "'b2/3': the ball lands in layer 2"),
        ("b2/0", "the ball lands in layer 1"),
        (f"{WON} 0-1", "'0-1': the moves give another result"),
        (f"{WON} 1/2-1/2", "the moves give another result"),
        (f"{WON}\nd4", "line 2, 'd4': the game is already over"),
        ("b2\nc3 (a1 a2", r"line 2, '\(': this bracket is never closed"),
        ("b2 c3)", "never opened"),
        ("(1,1) (2,2)", "a variation follows the move"),
        ("[[1,1],[2,2]]", "a variation follows the move"),
        ("b2 ()", "a variation needs a move"),
        ("a1 a1 a1 a1 b2 (a1)", "'a1': that peg is full"),
        ("b2 {c3 b2", "'{c3': not a peg"),
        ("1... c3 2. b2 b3", "'1...': the first player's move 1 is missing"),
        ("1. … c3 2. b2 b3", "the first player's move 1 is missing"),
        ("1;;c3\n2;b2;b3", "line 2, 'b3': .*missing in move 1"),
        ("1. c3 2. b2 b3", "missing in move 1"),
        ("1. - c3 2. b2 b3", "the first player's move 1 is missing"),
        ("1. b2 c3\n2. -- a1", "the first player's move 2 is missing"),
        ("1. b2 c3 2... a1", "the first player's move 2 is missing"),
        ("1. b2 c3 2. b2\n3. a1 a2", "line 2, '3.': the second player's move 2 is missing"),
        ("0,3,15,12,5\n12,3,15,0,6", "line 2, '12': is this one game or several"),
        ("0 3 15\n\n12 3 15", "line 3, '12': is this one game or several"),
        ("a1 a1 a1\na1 a1 b2", "that peg is full. If each line is a game"),
    ],
)
def test_what_is_wrong_or_unclear_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_games(text)


def test_a_comment_against_its_peg_is_kept():
    assert read_tree("b2 c3# too slow\nb2#\nc2").comments == {(5, 10): "too slow"}


def test_known_tags_are_read_in_any_case():
    tree = read_tree('[first "Anna"]\n[RESULT "0:1"]\n[myClub "A"]\nb2 c3')
    assert tree.tags == {"First": "Anna", "Result": "0-1", "myClub": "A"}


def test_a_variation_replaces_the_move_before_it():
    lines = read_games("1. a1 b2 (1... c3 d4 (2. d3) a4) (b1) 2. c2").games[0].lines
    assert list(map(format_moves, lines)) == ["a1 b2 c2", "a1 c3 d4 a4", "a1 c3 d3", "a1 b1"]


def test_moves_from_a_position_are_checked_against_it():
    start = Board.after(parse_moves("a1 a1 a1"))
    assert read_tree("xox,,,/,,,/,,,/,,,\n2... a1/4 (b1/1) 3. b1").main_line == (0, 1)
    with pytest.raises(InputError, match="begins with the empty cube"):
        parse_moves("xo,,,/,,,/,,,/,,,x\nb2 c3")
    with pytest.raises(InputError, match="that peg is full"):
        parse_moves("a1 a1", start=start)


WORDS = ["b2", "c3", "d4/1", "5", "10", "1.", "2.", "1)", "1-0", "Moves", "Game:", "??", "e1"]
PIECES = [*WORDS, *" \n\n\r\0#()[]{},/*٣²"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=16), st.sampled_from(["", " "]))
def test_any_text_gives_legal_games_or_a_plain_message(pieces, space):
    try:
        found = read_games(space.join(pieces)).games
    except InputError as error:
        assert str(error).isprintable()
    else:
        for game in found:
            assert all(Board.after(line).ball_count == len(line) for line in game.lines)
            assert all(note.isprintable() for note in game.notes.values())
