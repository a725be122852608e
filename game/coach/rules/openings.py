"""Named openings, a drill for them, and the book's moves beside a player's own games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from game.ai.search.book import MAX_BALLS, book_moves, book_values
from game.ai.search.values import chance
from game.coach.rules.moves import Pegs
from game.engine import Board, Side, parse_moves
from game.engine.symmetry import SYMMETRIES, canonical, transform
from game.i18n import N_

_REPLY_SECONDS = 0.7


class Opening(NamedTuple):
    """It is drilled from the side that plays its last move."""

    moves: str
    name: str
    idea: str
    is_trap: bool = False  # the other side goes wrong in it

    @property
    def pegs(self) -> Pegs:
        return tuple(parse_moves(self.moves))

    @property
    def side(self) -> Side:
        return Side((len(self.pegs) - 1) % 2)


OPENINGS = (
    Opening("a1 d1 a4 d4", N_("Four corners"),
            N_("Both sides take two neighbouring corners. The first player seems a little ahead.")),
    Opening("a1 d1 a4 d4 b1", N_("Edge and stairs"),
            N_("An edge cell prepares stairs from the corner. It seems the best way to go on.")),
    Opening("a1 d1 a4 d4 b1 a1 d4 a2", N_("Capped corner"),
            N_("The second player stacks on the first's corner, and blocks its peg.")),
    Opening("a1 d1 a4 d4 b1 c2 c2 c2", N_("Centre tower"),
            N_("The second player opens a peg in the middle, and each side gets a centre cell.")),
    Opening("a1 d1 a4 d4 b1 d3 d2 a3", N_("Early three"),
            N_("The second player forces a block at once, and then spoils the first's pair.")),
    Opening("a4 d1 d4 a1 b4 c4 b1 c4", N_("Edge tower"),
            N_("A much-played start. The second player blocks the three, and builds on that.")),
    Opening("b2 b2 b2 a4", N_("Centre first"),
            N_("A ball in the middle of layer 1 gives away the centre cell above it."), True),
    Opening("b1 a4 d1 a1", N_("Edge first"),
            N_("Whoever begins on an edge lets the other side choose the corners."), True),
    Opening("a1 d1 d4 a4 a1 d4", N_("Crossed corners"),
            N_("Opposite corners are weaker than neighbours. "
               "Take the other two, then build on top."), True),
    Opening("a1 d1 a4 a2 d4", N_("Third corner"),
            N_("Blocking a mere pair leaves the last corner, and three corners are strong."), True),
    Opening("a1 a1 d4 a4 d1", N_("Stacking too soon"),
            N_("A ball on top of the first corner lets you have three of the four."), True),
    Opening("a1 d1 a4 d4 b2 b2", N_("Centre too soon"),
            N_("With the corners gone the middle tempts, but it opens the centre."), True),
)  # fmt: skip


def opening_on(board: Board) -> Opening | None:
    """The named line that this position, or a mirror image, belongs to alone or ends."""
    balls, image = board.ball_count, canonical(board)[0]
    found = [it for it in OPENINGS if canonical(Board.after(it.pegs[:balls]))[0] == image]
    ending = [it for it in found if len(it.pegs) == balls]
    return ending[0] if ending else found[0] if len(found) == 1 else None


class Drill:
    """The coach plays the other side of an opening. A mirror image of the right move is right."""

    def __init__(self, opening: Opening) -> None:
        self.opening, self.line = opening, opening.pegs
        self.board = Board()
        self.last: int | None = None  # cell
        self.tried: int | None = None  # the peg of a try that left the line
        self.shows_move = False
        self._waited = 0.0

    @property
    def is_done(self) -> bool:
        return self.board.ball_count == len(self.line)

    @property
    def takes_peg(self) -> bool:
        return not self.is_done and self.board.turn is self.opening.side

    @property
    def next_peg(self) -> int:
        return self.line[self.board.ball_count]

    def play(self, peg: int) -> None:
        board = self.board
        for symmetry in SYMMETRIES:
            if symmetry[self.next_peg] == peg and transform(board, symmetry) == board:
                self.line = tuple(symmetry[it] for it in self.line)
                self.last, self.board = board.landing(peg), board.drop(peg)
                self.tried, self.shows_move, self._waited = None, False, 0.0
                return
        self.tried = peg

    def tick(self, dt: float) -> None:
        self._waited += dt
        if not (self.is_done or self.takes_peg) and self._waited >= _REPLY_SECONDS:
            self.play(self.next_peg)


class OwnGame(NamedTuple):
    moves: Pegs
    side: Side  # the player's
    score: float  # the player's: 1, 0.5 or 0


class Branch(NamedTuple):
    """A move together with its mirror images."""

    pegs: Pegs
    chance: float | None  # the book's estimate for the mover
    is_played_by_book: bool
    scores: Counter[float]  # of the player's games that came to the position after it


def branches_at(board: Board, games: Iterable[OwnGame], side: Side) -> list[Branch]:
    """Lists the moves of the book, best first, and those of the player's games as this side."""
    if board.is_over or board.ball_count > MAX_BALLS:
        return []
    images, balls = defaultdict(list), board.ball_count + 1
    for peg in board.legal_pegs:
        images[canonical(board.drop(peg))[0]].append(peg)
    reached = defaultdict[Board, Counter[float]](Counter)
    for game in games:
        if game.side is side and len(game.moves) >= balls:
            reached[canonical(Board.after(game.moves[:balls]))[0]][game.score] += 1
    values, best = book_values(board), book_moves(board)
    branches = []
    for image, pegs in images.items():
        estimate = chance(values[pegs[0]]) if pegs[0] in values else None
        if estimate is not None or image in reached:
            branches.append(Branch(tuple(pegs), estimate, pegs[0] in best, reached[image]))
    return sorted(branches, key=lambda it: (-(it.chance or 0), -it.scores.total()))
