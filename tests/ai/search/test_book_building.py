from train import book

from game.ai.search.book import format_values, parse_values
from game.engine import Board


def test_values_are_written_best_first_and_read_back():
    assert format_values({0: -7, 15: 12}) == "d4=12 a1=-7"
    assert parse_values("d4=12 a1=-7") == {0: -7, 15: 12}


def test_a_refuted_move_turns_the_expansion_to_the_next_best():
    corner, centre = book.after(Board(), 0), book.after(Board(), 5)
    searched = {Board(): {0: 50, 5: 0}}
    assert book.likeliest_unsearched(book.backed_up(searched)) == corner
    searched[corner] = {15: 90, 3: 10}
    assert book.backed_up(searched)[Board()][0] == -90
    assert book.likeliest_unsearched(book.backed_up(searched)) == centre


def test_a_stopped_run_goes_on(tmp_path):
    work, out = tmp_path / "work.txt", tmp_path / "book.txt"
    options = ["--work", str(work), "--out", str(out), "--nodes", "2000", "--positions"]
    book.main([*options, "3"])
    begun = work.read_text()
    book.main([*options, "7"])
    assert work.read_text().startswith(begun)
    assert len(book.read(out)) == 7
