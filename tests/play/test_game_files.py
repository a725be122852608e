import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import Board, InputError, format_moves, parse_moves
from game.engine.actions import Action, Seat, Setup, Verb
from game.engine.match import Match
from game.engine.move_lists import read_tree
from game.engine.variations import MARKS, Variations
from game.play.game_files import load_game_bytes, load_game_file, load_game_text, tree_of_game

TWO_GAMES = "{from the club}\nSünday\nb2 c3 (a1) b2\n\nMonday\nd1 a4\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_game_of_a_file_can_be_had(tmp_path, encoding):
    (path := tmp_path / "games.txt").write_text(TWO_GAMES, encoding=encoding, newline="\r\n")
    first, second = load_game_file(path), load_game_file(path, 2)
    assert str(first.tree) == '[Event "Sünday"]\n\n{from the club} b2 c3 (a1) b2'
    assert format_moves(second.match.moves) == "d1 a4"
    assert second.notes == ["The list holds 2 games. This is game 2."]
    with pytest.raises(InputError, match=r"games\.txt: there is no game 3"):
        load_game_file(path, 3)


def test_a_flood_of_notes_is_cut_short_and_counted():
    notes = load_game_text("words\n" * 101 + "b2").notes
    assert (len(notes), notes[-1]) == (21, "… and 80 more such notes.")


@pytest.mark.parametrize(("tag", "notes"), [("", 0), ("*", 0), ("1-0", 0), ("0-1", 1)])
def test_a_finished_game_is_written_with_the_result_that_its_moves_give(tag, notes):
    loaded = load_game_text(f'[Result "{tag}"]\na1 b1 a1 b1 a1 b1 a1')
    assert str(loaded.tree) == '[Result "1-0"]\n\na1 b1 a1 b1 a1 b1 a1 1-0'
    assert len(loaded.notes) == notes


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("[White “Anna”]\n[Black „Jörg“]\na1", '[White "Anna"]\n[Black "Jörg"]\n\na1'),
        ("決勝！\n１．ａ１\u3000Ｂ１？、ｃ１ {よし！}", '[Event "決勝！"]\n\na1 b1? c1 {よし！}'),
    ],
)  # fmt: skip
def test_what_a_word_processor_or_a_japanese_keyboard_makes_of_a_game(text, written):
    assert str(load_game_text(text).tree) == written


STUDY = "xo,,,/,,,/,,,/,,,x\nb2 (c3 c3) b3"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (STUDY, "utf-8-sig"),
        (STUDY.upper().replace("\n", "\r\n\r\n"), "utf-16"),
        ("Stellung für Jörg, 3/4/2026\n" + STUDY, "cp1252"),
        ('# mine\n "xo, , , / ,,, / ,,, / ,,,x"  # front first\n4. b2 (c3 c3) 5. b3\n', "utf-8"),
        (STUDY.replace("\n", " "), "utf-8"),
        (STUDY.replace("\n", "\r"), "utf-8"),
    ],
)
def test_a_study_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "study.txt").write_bytes(text.encode(encoding))
    assert (
        re.sub(r"(?s)\[.*\n\n|{.*} ", "", str(load_game_file(tmp_path / "study.txt").tree)) == STUDY
    )


def test_layers_and_commas_in_a_list_of_moves_are_no_position():
    assert str(load_game_text("a1/1, a1/2, b2/1, (c3/1)").tree) == "a1 a1 b2 (c3)"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no moves"),
        ('[Result "1-0"]\n[Termination "resignation"]\na1 b1 0-1', "the tag Result"),
        ("x0,,,/,,,/,,,/,,,x", "peg a1"),
        ("xo,,,/,,,/,,,/,,,y\nb2", "peg d4, 'y'"),
        ("xo,,,/,,,/,,,", "this has 3"),
        ("a1 b2\n" + STUDY, "above the moves"),
        ("Title\n" + STUDY + " e5", "line 3, 'e5'"),
        ("xoxo,,,/,,,/,,,/,,,\na1", "full"),
        (STUDY + "\n" + STUDY, "line 3"),
        ("# b2 c3", "no moves"),
    ],
)
def test_what_is_wrong_is_named(text, reason):
    with pytest.raises(InputError, match=reason):
        load_game_text(text)


def test_a_game_from_a_position_is_a_game_with_an_opening():
    match = load_game_text(STUDY).match
    assert (len(match.setup.opening), match.board) == (
        3,
        Board.after(parse_moves("a1 a1 d4 b2 b3")),
    )


def test_names_comments_and_marks_are_kept():
    tags = '[Event "Club night"]\n[White "Anna"]\n[Black "Ben"]\n\n'
    game = load_game_text(tags + "1. a1 {corner first} d4 2. a4! d1 $4 # should block\n3. b1 *")
    assert str(game.tree) == tags + "a1 {corner first} d4 a4! d1?? {should block} b1"
    assert [seat.name for seat in game.match.setup.seats] == ["Anna", "Ben"]


def test_each_game_has_its_own_tags_and_comments():
    text = '[A "1"]\n{one} a1 b2 ({try} c3) {two}\n[A "2"] [B "1/2"]\n\n{three}\nd4 *\n\n{four}'
    assert str(load_game_text(text, 1).tree) == '[A "1"]\n\n{one} a1 b2 {two} (c3 {try})'
    assert str(load_game_text(text, 2).tree) == '[A "2"]\n[B "1/2"]\n\n{three} d4 {four}'


@pytest.mark.parametrize("verb", [Verb.RESIGN, Verb.TIMEOUT, Verb.ABORT])
@pytest.mark.parametrize(("starter", "seat"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_a_game_that_ended_without_a_line_reads_back(verb, starter, seat):
    setup = Setup("g1", "2031-05-17T18:05:00+02:00", (Seat('J\\ö"rg]'), Seat("{Ben}")), starter)
    match = Match.replay(setup, [Action(Verb.DROP, starter, "", peg=5), Action(verb, seat, "")])
    back = load_game_text(str(tree_of_game(match)))
    assert (back.match.setup.seats, back.match.setup.starter) == (setup.seats, starter)
    assert (back.match.winner, back.match.ending.verb, back.notes) == (match.winner, verb, [])
    assert date.fromisoformat(back.tree.tags["Date"]) == date(2031, 5, 17)


def test_the_result_goes_with_the_main_line():
    tree = read_tree('[Termination "resignation"]\na1 b2 1-0')
    tree.go_to((0, 10))
    assert str(tree).endswith("a1 b2 (c3) 1-0")
    tree.promote()
    assert str(tree) == "a1 c3 (b2)"
    tree.go_to((0, 5, 0, 5, 0, 5, 0))
    assert "Result" not in tree.tags
    tree.promote()
    assert tree.tags == {"Result": "1-0"}
    tree.delete()
    assert tree.tags == {}


AWKWARD = [*'{}[]()"\\#\n\r *', "a1", "1-0", '"format": 2', "xo,,,/,,,/,,,/,,,x", '[A "b"]', "é"]
texts = st.text(max_size=12) | st.lists(st.sampled_from(AWKWARD), max_size=6).map("".join)
pegs = st.lists(st.integers(0, 15), max_size=8)
edits = st.tuples(st.integers(0, 9), pegs, texts, st.sampled_from(["", *MARKS]), st.booleans())
tag_names = st.sampled_from(["Event", "First", "Second", "Result", "Termination"])


def play_on(tree, moves):
    for peg in moves:
        if peg in tree.board.legal_pegs:
            tree.play(peg)


def contents(tree, path=()):
    below = [(peg, contents(tree, (*path, peg))) for peg in tree.moves_at(path)]
    return tree.board_at(path), tree.comments.get(path), tree.marks.get(path), below


def any_study_survives(opening, changes, tags):
    play_on(before := Variations(Board()), opening)
    tree = Variations(before.board)
    for name, text in tags.items():
        tree.set_tag(name, text)
    for back, moves, comment, mark, promote in changes:
        tree.step(-back)
        play_on(tree, moves)
        tree.set_comment(tree.path, comment)
        tree.set_mark(tree.path, mark)
        if promote:
            tree.promote()
    found = [read_tree(str(tree))]
    if tree.main_line:
        found.append(load_game_bytes(f"{tree}\n".replace("\n", "\r\n").encode()).tree)
    for back in found:
        assert (back.tags, contents(back)) == (tree.tags, contents(tree))


studies = given(pegs, st.lists(edits, max_size=6), st.dictionaries(tag_names, texts))
test_any_study_survives = settings(max_examples=60)(studies(any_study_survives))
test_many_studies_survive = pytest.mark.slow(
    settings(max_examples=1000)(studies(any_study_survives))
)


def test_json_that_is_no_journal_is_refused_with_advice():
    with pytest.raises(InputError, match="only its list of moves"):
        load_game_bytes(b'{"moves": ["b2", "c3"], "result": "open"}')
