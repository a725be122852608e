import doctest
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game.engine
from game.engine import Board, InputError, format_moves, parse_moves
from game.engine.names import clean_name, name_key


def test_the_public_example_runs():
    assert doctest.testmod(game.engine) == (0, 2)


@pytest.mark.parametrize(
    "text",
    [
        "A1 D4 B2",
        "a1,d4;b2",
        "a1\r\n\r\nd4\tb2\n",
        "1. a1 d4 2. b2",
        "1.a1 d4\n2) b2",
        "a1\u00a0d4\u2003b2",
        "# my game\na1 d4 # a comment c3\nb2",
        "Anna against Bernd, 1995\n1. a1 d4\n2. b2",
        "\ufeffa1 d4 b2",
        '"a1","d4","b2"',
    ],
)
def test_moves_as_people_type_them(text):
    assert format_moves(parse_moves(text)) == "a1 d4 b2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a1\nd4 e5", "line 2, 'e5': not a peg"),
        ("e1 d4 b2\nc3", "line 1, 'e1': not a peg"),
        ("title\nsubtitle\na1", "line 2, 'subtitle'"),
        ("a1 a1\na1 a1\nA1", "line 3, 'A1': that peg is full"),
        ("a1 d4 a1 d1 a1 a4 a1 b2", "line 1, 'b2': the game is already over"),
        ("a1 " * 400_000, "at most 1,000,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_line_word_and_reason(text, message):
    with pytest.raises(InputError, match=message):
        parse_moves(text)


@given(st.text("abcde12345 .,;#\n\r\0\x1bÄ", max_size=40))
def test_any_text_gives_a_legal_game_or_a_plain_message(text):
    try:
        moves = parse_moves(text)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert Board.after(moves).ball_count == len(moves)


def test_spellings_of_one_name_are_one_player():
    assert len({name_key(name) for name in ("Jörg", "JÖRG", " jörg ", "Jo\u0308rg")}) == 1
    assert name_key("Jörg") != name_key("Jorg")


@given(st.lists(st.integers(0, 0x10FFFF).map(chr), max_size=60).map("".join))
def test_a_clean_name_is_short_plain_text_and_stays_as_it_is(text):
    name = clean_name(text)
    assert len(name) <= 30 and name == name.strip() == clean_name(name)
    assert not any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in name)
