"""Making a puzzle of a position, with its proof, themes and rating; and checking one."""

from collections.abc import Iterator, Sequence

from game.ai.search import races
from game.ai.search.position import Position
from game.ai.search.searcher import Searcher
from game.coach.rules.moves import Motif, Move, Pegs, describe
from game.coach.rules.puzzles import (
    DEFENCE,
    Course,
    Puzzle,
    PuzzleKind,
    main_line,
    pack,
    pack_course,
    puzzle_id,
)
from game.engine import Board, Line, LineKind
from game.engine.geometry import cells_of

LONGEST_REFUTATION = 4  # of a wrong defence, in the winner's moves

# A rating is the sum of what makes a puzzle hard to see.
_EASIEST = 400
_PER_MOVE = 170  # for each of the winner's moves after the first
_PER_QUIET_MOVE = 130  # one that threatens nothing yet
_PER_BALL = 4
_ONE_SOLUTION = 40
_DEFENDING = 100
_HIDDEN_LINE = {
    LineKind.PEG: 0,
    LineKind.ROW: 20,
    LineKind.COLUMN: 40,
    LineKind.DIAGONAL: 80,
    LineKind.RISING_ROW: 160,
    LineKind.RISING_COLUMN: 190,
    LineKind.CORNER_TO_CORNER: 220,
}


def work_out(engine: Searcher, board: Board, win_in: int) -> Iterator[tuple[Pegs, Pegs]]:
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

    return steps(board, (), win_in)


def win_puzzle(moves: Pegs, course: Course) -> Puzzle:
    board = Board.after(moves)
    solution = main_line(board, course)
    own = solution[::2]
    themes = [own[-1].lines[0].kind.name.lower(), *(move.motif.value for move in own[-2:-1])]
    if themes[-1] == Motif.ZUGZWANG:
        themes.reverse()
    rating = _rating(board, len(own), [line for move in own for line in move.lines])
    rating += _PER_QUIET_MOVE * sum(map(_is_quiet, own)) + _ONE_SOLUTION * (len(course[()]) == 1)
    packed = pack(moves), pack_course(course)
    return Puzzle(puzzle_id(board), PuzzleKind.WIN, rating, len(own), tuple(themes), *packed)


def defence_puzzle(engine: Searcher, moves: Pegs) -> Puzzle | None:
    """One move is proven to draw or win, though not quickly; every other soon loses."""
    board = Board.after(moves)
    position = Position.of(board)
    holding, longest = list(cells_of(position.safe_moves)), 1
    if position.winning_moves:
        return None
    while len(holding) > 1 and longest < LONGEST_REFUTATION:
        longest += 1
        holding = [c for c in holding if not races.wins_within(engine, position.play(c), longest)]
    if len(holding) != 1 or races.wins_within(engine, position, LONGEST_REFUTATION):
        return None
    if engine.prove(position.play(holding[0]), True) is not None:
        return None
    peg = holding[0] % 16
    rating = _rating(board, longest, describe(board, peg).lines) + _DEFENDING * longest
    packed = pack(moves), pack_course({(): (peg,)})
    return Puzzle(puzzle_id(board), PuzzleKind.DEFENCE, rating, 0, (DEFENCE,), *packed)


def is_sound(engine: Searcher, puzzle: Puzzle) -> bool:
    """Whether a search from nothing finds all that the puzzle claims."""
    if puzzle.kind is PuzzleKind.DEFENCE:
        return defence_puzzle(engine, puzzle.moves) == puzzle
    if races.fastest_win(engine, Position.of(puzzle.board), puzzle.win_in) != puzzle.win_in:
        return False
    return win_puzzle(puzzle.moves, dict(work_out(engine, puzzle.board, puzzle.win_in))) == puzzle


def _is_quiet(move: Move) -> bool:
    return move.motif in (Motif.BUILDS, Motif.QUIET, Motif.ZUGZWANG)


def _rating(board: Board, length: int, lines: Sequence[Line]) -> int:
    hidden = max((_HIDDEN_LINE[line.kind] for line in lines), default=0)
    # Past the middle of a game there are more balls, but fewer pegs to choose from.
    clutter = min(board.ball_count, 72 - board.ball_count)
    return _EASIEST + _PER_MOVE * (length - 1) + hidden + _PER_BALL * clutter
