"""Another program as a Brain, spoken to in the engine protocol."""

import os
import shlex
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, Queue
from random import Random

from game.ai.brain import Stop
from game.engine import Board, format_moves, parse_peg
from game.engine.geometry import cells_of
from game.engine.names import excerpt
from game.errors import GameError, InputError, PeerGoneError
from game.files.os_errors import describe
from game.i18n import _

_GRACE = 10.0  # seconds beyond its time, before a program counts as hung
_USUAL_SECONDS = 1.0
_LONGEST_LINE = 4096


class External:
    def __init__(self, command: str) -> None:
        self._name = excerpt(command, 80)
        self._moves: list[int] = []  # of the game that it played in last
        if sys.platform == "win32":
            import ctypes

            # Started by our executable, the program would look for its libraries among ours.
            ctypes.windll.kernel32.SetDllDirectoryW(None)
        try:
            # Windows parses the command line itself, and its paths are full of backslashes.
            words = command if os.name == "nt" else shlex.split(command) or [""]
            self._process = subprocess.Popen(
                words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, errors="replace"
            )
        except (OSError, ValueError) as error:
            reason = describe(error) if isinstance(error, OSError) else error
            message = _("cannot start '{program}': {reason}")
            raise InputError(message.format(program=self._name, reason=reason)) from None
        self._lines: Queue[str | None] = Queue(maxsize=1000)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(_LONGEST_LINE):
                self._lines.put(line)
        self._lines.put(None)

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        moves = _moves_to(board, self._moves) or _moves_to(board, []) or []
        seconds = _USUAL_SECONDS if seconds is None else seconds
        self._send(f"position {format_moves(moves)}\ngo movetime {round(seconds * 1000)}")
        word = self._best_move(time.monotonic() + seconds + _GRACE)
        try:
            board.drop(peg := parse_peg(word))
        except InputError as error:
            message = _("'{program}' played '{word}' after '{moves}': {reason}")
            details = {"word": excerpt(word), "moves": format_moves(moves), "reason": error}
            raise GameError(message.format(program=self._name, **details)) from None
        self._moves = [*moves, peg]
        return peg

    def _send(self, text: str) -> None:
        # A program that has ended shows when its answer is missing.
        with suppress(OSError):
            print(text, file=self._process.stdin, flush=True)

    def _best_move(self, deadline: float) -> str:
        with suppress(Empty):
            while (left := deadline - time.monotonic()) > 0:
                line = self._lines.get(timeout=left)
                if line is None:
                    break
                command, _space, rest = line.strip().partition(" ")
                if command == "bestmove":
                    return rest.strip().partition(" ")[0]
        raise PeerGoneError(_("'{program}' did not answer").format(program=self._name))

    def close(self) -> None:
        assert self._process.stdin
        self._send("quit")
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(2)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def _moves_to(board: Board, begun: list[int]) -> list[int] | None:
    """Moves that start with `begun` and lead to the board, as the protocol names no boards."""
    reached = Board.after(begun)
    if reached == board:
        return begun
    if reached.first & ~board.first or reached.second & ~board.second or reached.is_over:
        return None
    cells = cells_of(reached.playable & board.balls(reached.turn))
    return next(filter(None, (_moves_to(board, [*begun, cell % 16]) for cell in cells)), None)
