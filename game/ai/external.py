"""Another program as a contestant, spoken to in the engine protocol."""

import os
import shlex
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, Queue

from game.engine import Board, format_moves, parse_peg
from game.engine.names import excerpt
from game.errors import GameError, InputError, PeerGoneError
from game.files.os_errors import describe
from game.i18n import _

_GRACE = 10.0  # seconds beyond its time, before a program counts as hung
_LONGEST_LINE = 4096


class External:
    def __init__(self, command: str) -> None:
        self._name = excerpt(command, 80)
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

    def move(self, moves: Sequence[int], seconds: float) -> int:
        self._send(f"position {format_moves(moves)}\ngo movetime {round(seconds * 1000)}")
        word = self._best_move(time.monotonic() + seconds + _GRACE)
        try:
            Board.after(moves).drop(parse_peg(word))
        except InputError as error:
            message = _("'{program}' played '{word}' after '{moves}': {reason}")
            details = {"word": excerpt(word), "moves": format_moves(moves), "reason": error}
            raise GameError(message.format(program=self._name, **details)) from None
        return parse_peg(word)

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
