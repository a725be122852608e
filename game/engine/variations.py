"""A game as a tree of variations with tags, comments and marks, and a cursor in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from game.engine.board import Board, Side
from game.engine.names import printable
from game.engine.notation import peg_name
from game.engine.positions import format_position

Path = tuple[int, ...]  # the pegs from the start to a position
Key = TypeVar("Key")

MARKS = ("!", "?", "!!", "??", "!?", "?!")  # in the order of chess programs' $1 to $6
RESULTS = {Side.FIRST: "1-0", Side.SECOND: "0-1", None: "1/2-1/2"}  # by winner


class Variations:
    """At every position the first move is the main one.

    `str(tree)` is the game as text, which `move_lists.read_games` reads back the same.
    """

    def __init__(self, start: Board, lines: Iterable[Sequence[int]] = ()) -> None:
        """The cursor starts at the end of the first line. Raises InputError for an illegal move."""
        self.start = start
        self.path: Path = ()
        self.edits = 0  # goes up whenever the tree changes
        # Read these three freely, and change them by `set_tag`, `set_comment` and `set_mark`.
        self.tags: dict[str, str] = {}
        self.comments: dict[Path, str] = {}  # the empty path has the comment on the whole game
        self.marks: dict[Path, str] = {}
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
    def main_line(self) -> Path:
        path: Path = ()
        while pegs := self._next[path]:
            path = (*path, pegs[0])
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

    def after(self, opening: Path) -> Variations:
        """The same lines and notes from the empty cube. The `opening` must lead to the start."""
        tree = Variations(Board(), [opening + self.main_line, *(opening + it for it in self._next)])
        tree.tags |= self.tags
        tree.comments = {opening + path: text for path, text in self.comments.items()}
        tree.marks = {opening + path: mark for path, mark in self.marks.items()}
        return tree

    def set_tag(self, name: str, text: str) -> None:
        """Sets a fact about the game, such as Event. The name is one word; no text removes it."""
        self._set(self.tags, name, printable(text).strip())

    def set_comment(self, path: Path, text: str) -> None:
        """Sets the comment on the move that ends the path. It keeps line ends, but no controls."""
        lines = (printable(line).strip() for line in text.splitlines())
        self._set(self.comments, path, "\n".join(lines).strip())

    def set_mark(self, path: Path, mark: str) -> None:
        """Gives the move that ends the path one of MARKS, or none."""
        self._set(self.marks, path, mark if path else "")

    def _set(self, texts: dict[Key, str], key: Key, text: str) -> None:
        self.edits += texts.get(key, "") != text
        texts[key] = text
        if not text:
            del texts[key]

    def play(self, peg: int) -> None:
        """Follows the move if the tree has it, and adds it if not."""
        path = (*self.path, peg)
        if path not in self._boards:
            self._boards[path], self._next[path] = self.board.drop(peg), []
            self._next[self.path].append(peg)
            self.edits += 1
            if ("Result" in self.tags or self._boards[path].is_over) and path == self.main_line:
                self._renew_result()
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
        if not self.is_on_main_line:
            for length, peg in enumerate(self.path):
                self._next[self.path[:length]].sort(key=peg.__ne__)
            self._renew_result()

    def delete(self) -> None:
        """The move at the cursor, with all that follows it."""
        if gone := self.path:
            was_main = self.is_on_main_line
            self.path, self.edits = gone[:-1], self.edits + 1
            self._next[self.path].remove(gone[-1])
            self._visited.pop(self.path, None)
            for path in [path for path in self._boards if path[: len(gone)] == gone]:
                del self._boards[path], self._next[path]
                for by_path in (self._visited, self.comments, self.marks):
                    by_path.pop(path, None)
            if was_main:
                self._renew_result()

    def _renew_result(self) -> None:
        """The result belongs to the main line. Once that changes, only its moves can give one."""
        end = self._boards[self.main_line]
        self.set_tag("Result", RESULTS[end.winner] if end.is_over else "")
        self.set_tag("Termination", "")

    def __str__(self) -> str:
        """The tags, the start unless it is empty, then `a1 b2? {too slow} (c3 d4) c2 1-0`."""
        lines = [_tag(name, text) for name, text in self.tags.items()]
        if lines:
            lines.append("")
        if self.start.occupied:
            lines.append(format_position(self.start))
        words = [*self._comment(()), *self._words(())]
        result, end = self.tags.get("Result", ""), self._boards[self.main_line]
        if result == RESULTS[end.winner] if end.is_over else result in RESULTS.values():
            words.append(result)
        return "\n".join([*lines, " ".join(words)]).strip()

    def _words(self, path: Path) -> Iterator[str]:
        while self._next[path]:
            main, *others = ((*path, peg) for peg in self._next[path])
            yield self._move(main)
            for other in others:
                yield f"({' '.join((self._move(other), *self._words(other)))})"
            path = main

    def _move(self, path: Path) -> str:
        return " ".join((peg_name(path[-1]) + self.marks.get(path, ""), *self._comment(path)))

    def _comment(self, path: Path) -> list[str]:
        if path not in self.comments:
            return []
        # A brace and a quote would begin a journal.
        return ["{" + re.sub('^"', r'\\"', _escaped(self.comments[path], "{}")) + "}"]


def _tag(name: str, text: str) -> str:
    return f'[{name} "' + _escaped(text, '"') + '"]'


def _escaped(text: str, delimiters: str) -> str:
    return re.sub(rf"[\\{delimiters}]", r"\\\g<0>", text)
