from game.coach.rules.guessing import can_be_guessed, candidates
from game.coach.rules.puzzles import all_puzzles


def safe_pegs(board):
    """Counted with the rules alone."""
    return sum(
        after.is_over or not any(after.drop(it).winner is not None for it in after.legal_pegs)
        for after in map(board.drop, board.legal_pegs)
    )


def test_a_win_is_guessed_among_the_moves_that_do_not_lose_at_once():
    wins = [puzzle for puzzle in all_puzzles() if puzzle.win_in][::40]
    for puzzle in wins:
        assert candidates(puzzle) == safe_pegs(puzzle.board)
        assert can_be_guessed(puzzle) == (len(puzzle.solutions) / safe_pegs(puzzle.board) >= 1 / 4)
    assert set(map(can_be_guessed, wins)) == {False, True}


def test_a_block_is_guessed_among_all_pegs():
    block = next(it for it in all_puzzles() if not it.win_in and safe_pegs(it.board) == 1)
    assert candidates(block) == len(block.board.legal_pegs)
