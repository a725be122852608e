"""A game as a tree of variations, with a cursor, and as text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from game.engine.board import Board
from game.engine.notation import peg_name
from game.engine.positions import format_position

Path = tuple[int, ...]  # the pegs from the start to a position


class Variations:
    """At every position the first move is the main one."""

    def __init__(self, start: Board, lines: Iterable[Sequence[int]] = ()) -> None:
        """The cursor starts at the end of the first line. Raises InputError for an illegal move."""
        self.start = start
        self.path: Path = ()
        self.edits = 0  # goes up whenever the tree changes
        self._boards: dict[Path, Board] = {(): start}
        self._next: dict[Path, list[int]] = {self.path: []}
        self._visited: dict[Path, int] = {}  # the move that was last taken from a position
        for line in lines:
            self.path = ()
            for peg in line:
                self.play(peg)
        self._visited.clear()
        self.path = ()
        self.path = self.line

    @property
    def board(self) -> Board:
        return self._boards[self.path]

    @property
    def line(self) -> Path:
        """Through the cursor and on to an end, the way it was last gone through."""
        path = self.path
        while pegs := self._next[path]:
            path = (*path, self._visited.get(path, pegs[0]))
        return path

    @property
    def is_on_main_line(self) -> bool:
        return all(self._next[self.path[:n]][0] == peg for n, peg in enumerate(self.path))

    @property
    def has_fork(self) -> bool:
        return any(len(self._next[self.path[:n]]) > 1 for n in range(len(self.path)))

    def board_at(self, path: Path) -> Board:
        return self._boards[path]

    def moves_at(self, path: Path) -> Sequence[int]:
        return self._next[path]

    def play(self, peg: int) -> None:
        """Follows the move if the tree has it, and adds it if not."""
        path = (*self.path, peg)
        if path not in self._boards:
            self._boards[path], self._next[path] = self.board.drop(peg), []
            self._next[self.path].append(peg)
            self.edits += 1
        self._visited[self.path], self.path = peg, path

    def go_to(self, path: Path) -> None:
        self.path = ()
        for peg in path:
            self.play(peg)

    def step(self, balls: int) -> None:
        """Forwards or back along `line`, as far as it goes."""
        self.go_to(self.line[: max(0, len(self.path) + balls)])

    def switch(self) -> None:
        """To the next alternative at the latest fork."""
        for length in reversed(range(len(self.path))):
            pegs = self._next[self.path[:length]]
            if len(pegs) > 1:
                other = pegs[(pegs.index(self.path[length]) + 1) % len(pegs)]
                self.go_to((*self.path[:length], other))
                return

    def promote(self) -> None:
        """Make the line to the cursor the main one."""
        self.edits += 1
        for length, peg in enumerate(self.path):
            self._next[self.path[:length]].sort(key=peg.__ne__)

    def delete(self) -> None:
        """The move at the cursor, with all that follows it."""
        if gone := self.path:
            self.path, self.edits = gone[:-1], self.edits + 1
            self._next[self.path].remove(gone[-1])
            self._visited.pop(self.path, None)
            for path in [path for path in self._boards if path[: len(gone)] == gone]:
                del self._boards[path], self._next[path]
                self._visited.pop(path, None)

    def __str__(self) -> str:
        """The start on a line of its own unless it is empty, then `a1 b2 (c3 d4) c2`."""
        position = format_position(self.start) if self.start.occupied else ""
        return "\n".join(filter(None, (position, " ".join(self._words(())))))

    def _words(self, path: Path) -> Iterator[str]:
        while self._next[path]:
            main, *others = self._next[path]
            yield peg_name(main)
            for peg in others:
                yield f"({' '.join((peg_name(peg), *self._words((*path, peg))))})"
            path = (*path, main)
