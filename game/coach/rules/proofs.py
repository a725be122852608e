"""Playing a proven result out, to the four or to the full cube."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import count

from game.ai.search import races
from game.ai.search.budget import OutOfBudgetError
from game.ai.search.position import Position
from game.ai.search.root import Root
from game.ai.search.searcher import Searcher
from game.ai.search.values import WIN
from game.coach.rules.effort import Effort
from game.coach.rules.moves import Pegs
from game.engine import Board, Side
from game.engine.geometry import cells_of

_GLANCE = 4000  # nodes for finding a short win, at each move


def play_out(
    board: Board,
    winner: Side | None,
    effort: Effort,
    win_in: int | None = None,
    known: Mapping[Board, int] | None = None,
) -> Pegs:
    """Best play from a position whose result is proven. Raises OutOfBudgetError if stopped.

    Every move of the winner keeps the win. Once the shortest win is in sight, or if `win_in` gives
    it, the winner takes no longer and the loser holds out that long. Until then the pegs in `known`
    are preferred: for the winner they must be proven.
    """
    pegs = []
    while not board.is_over:
        position, peg = Position.of(board), (known or {}).get(board)
        cells = _by_promise(position, effort, None if peg is None else board.landing(peg))
        if len(cells) == 1:
            cell = cells[0]
        elif winner is None:
            cell = _proven_cell(position, effort.engine(), must_win=False)
        elif board.turn is not winner:
            cell = _longest_defence(position, cells, effort, win_in)
        elif win_in := win_in or shortest_win(position, effort.engine(_GLANCE)):
            engine = effort.engine()
            cell = next(c for c in cells if loses_within(engine, position.play(c), win_in - 1))
        else:
            cell = _winning_cell(position, effort, None if peg is None else cells[0])
        if win_in and board.turn is winner:
            win_in -= 1
        pegs.append(cell % 16)
        board = board.drop(cell % 16)
    return tuple(pegs)


def guess_line(board: Board, balls: int, effort: Effort, nodes: float) -> Pegs:
    """So many balls of likely play, each found with so many nodes."""
    pegs: list[int] = []
    while len(pegs) < balls and not board.is_over:
        root = Root(Position.of(board))
        root.deepen(effort.engine(nodes))
        pegs.append(root.cell % 16)
        board = board.drop(pegs[-1])
    return tuple(pegs)


def loses_within(engine: Searcher, position: Position, moves: int) -> bool:
    """Whether the side to move loses to so many balls of the other, whatever it does."""
    if position.winning_moves or not position.playable or moves < 1:
        return False
    replies = map(position.play, cells_of(position.safe_moves))
    return all(races.wins_within(engine, after, moves) for after in replies)


def shortest_win(position: Position, engine: Searcher) -> int | None:
    """Counts the own moves of the fastest win; None if the budget ends before one is found."""
    with suppress(OutOfBudgetError):
        return races.fastest_win(engine, position, (65 - position.balls) // 2)
    return None


def _by_promise(position: Position, effort: Effort, first: int | None) -> list[int]:
    """The moves worth a look, the likeliest first."""
    # When every move loses at once, it still looks better to block.
    forced = position.winning_moves or position.playable & position.your_threats
    if forced or not position.safe_moves:
        cells = list(cells_of(forced or position.playable))
        return [first] if first is not None and first in cells else cells[:1]
    engine = effort.engine()
    return sorted(
        cells_of(position.safe_moves),
        key=lambda cell: (cell != first, engine.search(position.play(cell), 0, -WIN, WIN)),
    )


def _longest_defence(
    position: Position, cells: list[int], effort: Effort, win_in: int | None
) -> int:
    if win_in:
        engine = effort.engine()
        return next(c for c in cells if not races.wins_within(engine, position.play(c), win_in - 1))
    lengths = {}
    for cell in cells:
        length = shortest_win(position.play(cell), effort.engine(_GLANCE))
        if length is None:
            return cell
        lengths[cell] = length
    return max(cells, key=lengths.__getitem__)


def _winning_cell(position: Position, effort: Effort, proven: int | None) -> int:
    """The search finds wins by threats, which are short; the solver finds the rest."""
    root, rounds = Root(position), count()
    while True:
        nodes = _GLANCE * 4 ** next(rounds)
        root.deepen(effort.engine(nodes))
        if root.is_decided:
            return root.cell
        if proven is not None:
            return proven
        with suppress(OutOfBudgetError):
            return _proven_cell(position, effort.engine(4 * nodes), must_win=True)
        effort.check()


def _proven_cell(position: Position, engine: Searcher, must_win: bool) -> int:
    cell = engine.prove(position, must_win)
    assert cell is not None, "the result was not proven"
    return cell
