"""Reading lines without blocking, so that the clock runs and a duel is heard meanwhile."""

import sys
import threading
from contextlib import suppress
from queue import Empty, Queue

from game.engine.names import printable
from game.errors import InputError
from game.files.text import decode_own

MAX_LINE_LENGTH = 4096


class Console:
    def __init__(self) -> None:
        self.ended = False
        self._lines: Queue[str | None] = Queue(maxsize=100)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        # Python aborts at exit if a thread still waits in sys.stdin's buffer, so bypass that.
        raw = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        line = b""
        with suppress(OSError, ValueError):
            while piece := raw.read(MAX_LINE_LENGTH):
                *whole, line = (line + piece).split(b"\n")
                for data in whole:
                    self._put(data)
                line = line[:MAX_LINE_LENGTH]
        if line:
            self._put(line)
        self._lines.put(None)

    def _put(self, data: bytes) -> None:
        try:
            self._lines.put(decode_own(data[:MAX_LINE_LENGTH]).strip())
        except InputError:
            self._lines.put("?")

    @property
    def next_line(self) -> str:
        """What `read` would return now, or else nothing."""
        with self._lines.mutex:
            return next(iter(self._lines.queue), None) or ""

    def read(self, seconds: float) -> str | None:
        """The next line; None if none came in this time, or input has `ended`."""
        if self.ended:
            return None
        try:
            line = self._lines.get(timeout=seconds)
        except Empty:
            return None
        self.ended = line is None
        if not sys.stdin.isatty():  # no terminal has echoed it
            print(printable(line or ""))
        return line
