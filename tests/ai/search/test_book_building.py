from train import book
from train.playouts import Results

from game.ai.search.book import format_values, parse_values
from game.engine import Board


def test_values_are_written_best_first_and_read_back():
    assert format_values({0: -7, 15: 12}) == "d4=12 a1=-7"
    assert parse_values("d4=12 a1=-7") == {0: -7, 15: 12}


def test_a_refuted_move_turns_the_expansion_to_the_next_best():
    corner, centre = book.after(Board(), 0), book.after(Board(), 5)
    searched = {Board(): {0: 50, 5: 0}}
    assert book.likeliest_unsearched(book.backed_up(searched, Results())) == corner
    searched[corner] = {15: 90, 3: 10}
    assert book.backed_up(searched, Results())[Board()][0] == -90
    assert book.likeliest_unsearched(book.backed_up(searched, Results())) == centre


def test_lost_games_turn_the_book_away_from_a_move_and_all_its_mirror_images():
    searched, results = {Board(): {0: 50, 15: 50, 5: 0}}, Results()
    for _game in range(60):
        results.add(book.boards_along([0]), first_players_points=0)
    values = book.backed_up(searched, results)[Board()]
    assert values[0] == values[15] < values[5] == 0


def test_a_stopped_run_goes_on(tmp_path):
    work, out = tmp_path / "work.txt", tmp_path / "book.txt"
    options = ["--work", str(work), "--out", str(out), "--nodes", "2000", "--game-nodes", "100"]
    book.main([*options, "--positions", "3", "--games", "2"])
    begun = work.read_text()
    book.main([*options, "--positions", "7", "--games", "3"])
    assert len(work.with_suffix(".games").read_text().splitlines()) == 3
    assert work.read_text().startswith(begun)
    assert len(book.read(out)) == 7
