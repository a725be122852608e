"""Working out a puzzle's course, and proving a stored one again."""

from collections.abc import Iterator, Mapping, Sequence

from game.ai.search import races
from game.ai.search.position import Position
from game.ai.search.searcher import Searcher
from game.coach.mistakes import is_zugzwang
from game.coach.puzzles import ZUGZWANG, Pegs, Puzzle
from game.engine import Board


def work_out(engine: Searcher, moves: Sequence[int], win_in: int) -> Iterator[tuple[Pegs, Pegs]]:
    """The course of a position whose fastest win takes `win_in` moves, from its first step on."""

    def steps(board: Board, played: Pegs, left: int) -> Iterator[tuple[Pegs, Pegs]]:
        cells = races.winning_cells(engine, Position.of(board), left)
        pegs = tuple(sorted(cell % 16 for cell in cells))
        yield played, pegs
        for peg in pegs if left > 1 else ():
            after = board.drop(peg)
            reply = races.toughest_cells(engine, Position.of(after), left - 2)[0] % 16
            yield (*played, peg), (reply,)
            yield from steps(after.drop(reply), (*played, peg, reply), left - 1)

    return steps(Board.after(moves), (), win_in)


def main_line(board: Board, course: Mapping[Pegs, Pegs]) -> list[Board]:
    """The boards from the puzzle to the four, by the first peg of each step."""
    boards, played = [board], tuple[int, ...]()
    while played in course:
        played = (*played, course[played][0])
        boards.append(boards[-1].drop(played[-1]))
    return boards


def theme_of(line: Sequence[Board]) -> str:
    if len(line) > 2 and is_zugzwang(Position.of(line[-3])):
        return ZUGZWANG
    return line[-1].winning_lines[0].kind.name.lower()


def is_sound(engine: Searcher, puzzle: Puzzle) -> bool:
    """Whether a search from nothing finds all that the puzzle claims."""
    if races.fastest_win(engine, Position.of(puzzle.board), puzzle.win_in) != puzzle.win_in:
        return False
    course = dict(work_out(engine, puzzle.moves, puzzle.win_in))
    return course == puzzle.course and theme_of(main_line(puzzle.board, course)) == puzzle.theme
