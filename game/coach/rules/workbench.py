"""The analysis board: a tree of variations, with the engine looking at the cursor's position."""

from collections.abc import Callable

from game.ai.worker import Job
from game.coach.rules.analysis import Analysis, Worth
from game.coach.rules.moves import Move, describe
from game.engine import Board
from game.engine.variations import Variations

_SECONDS_A_BALL = 1.1
_PATIENCE = 120  # seconds a position, so that a board left open does not keep a core busy


class Workbench:
    def __init__(self, tree: Variations, is_allowed: Callable[[Board], bool]) -> None:
        """The engine keeps quiet on a position that is not allowed."""
        self.tree, self._is_allowed = tree, is_allowed
        self.analysis: Analysis | None = None
        self.last: Move | None = None
        self._board: Board | None = None  # that the engine was last asked about
        self._job: Job[None] | None = None
        self._line: list[int] = []  # what is left to play of the best line
        self._waited = 0.0

    @property
    def moves(self) -> tuple[Worth, ...]:
        """The worth of each move, best first."""
        analysis = self.analysis
        return analysis.moves if analysis and analysis.board == self.tree.board else ()

    @property
    def is_searching(self) -> bool:
        return self._job is not None

    @property
    def is_playing(self) -> bool:
        return bool(self._line)

    def toggle_best_line(self) -> None:
        self._line = [] if self._line or not self.moves else list(self.moves[0].line)
        self._waited = _SECONDS_A_BALL

    def tick(self, dt: float) -> None:
        if self.tree.board != self._board:  # the player has moved the cursor
            self._line = []
        self._waited += dt
        if self._line and self._waited >= _SECONDS_A_BALL:
            self._waited = 0.0
            self.tree.play(self._line.pop(0))
        if self.tree.board != self._board:
            self._look()
        elif self._job and self._job.done:
            job, self._job = self._job, None
            job.result()  # raises what went wrong

    def close(self) -> None:
        """Stops the engine. The next `tick` starts it again."""
        if self._job:
            self._job.cancel()
        self._job = self._board = None

    def _look(self) -> None:
        self.close()
        self._board, path = self.tree.board, self.tree.path
        self.last = describe(self.tree.board_at(path[:-1]), path[-1]) if path else None
        self.analysis = analysis = Analysis(self._board) if self._is_allowed(self._board) else None
        if analysis:
            self._job = Job(lambda stop: analysis.run(stop, _PATIENCE))
