import pytest

from game.engine import InputError, format_moves
from game.play.game_files import load_game_file, load_game_text

TWO_GAMES = "{from the club}\nSünday\nb2 c3 (a1) b2\n\nMonday\nd1 a4\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_game_of_a_file_can_be_had(tmp_path, encoding):
    (path := tmp_path / "games.txt").write_text(TWO_GAMES, encoding=encoding, newline="\r\n")
    first, second = load_game_file(path), load_game_file(path, 2)
    assert list(map(format_moves, first.lines)) == ["b2 c3 b2", "b2 a1"]
    assert format_moves(second.match.moves) == "d1 a4"
    assert second.notes == ["The list holds 2 games. This is game 2."]
    with pytest.raises(InputError, match=r"games\.txt: there is no game 3"):
        load_game_file(path, 3)


def test_a_flood_of_notes_is_cut_short_and_counted():
    notes = load_game_text("words\n" * 101 + "b2").notes
    assert (len(notes), notes[-1]) == (21, "… and 80 more such notes.")
