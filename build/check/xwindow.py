"""A private X display, to watch and play a real window from outside. Needs Xvfb and xdotool."""

import mmap
import os
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

from game.ui.board.grids.layout import Layout
from game.ui.paint.theme import NAVY

WIDTH, HEIGHT = 1280, 720  # of the game's window
LEFT, TOP = 8, 48  # the desktop's margins; with less, the game would open a smaller window
CUBE = Layout.within((364, 28, 552, 664), True)  # the grids of the game screen in that window
_PATIENCE = 300.0  # seconds; only a check that fails uses them up

T = TypeVar("T")
Command = Sequence[str | Path]


def wait_for(
    what: str, look: Callable[[], T | None], pause: float = 0.05, patience: float = _PATIENCE
) -> T:
    """The first true result of `look`."""
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        if found := look():
            return found
        time.sleep(pause)
    raise TimeoutError(f"waited in vain for {what}")


class StartUp(NamedTuple):
    """Seconds from starting a program."""

    first_frame: float
    ready: float


class Display:
    def __init__(self, name: str, screen: mmap.mmap) -> None:
        self.name, self._screen = name, screen
        # The screen is an XWD file: a header, a colour table, then four bytes a pixel.
        header = struct.unpack_from(">20I", screen)
        self._start, self._row = header[0] + 12 * header[19], header[12]

    def pixel(self, x: float, y: float) -> tuple[int, int, int]:
        """Counted, as in `point`, from the corner of a window in the middle of the desktop."""
        at = self._start + round(TOP + y) * self._row + 4 * round(LEFT + x)
        blue, green, red = self._screen[at : at + 3]
        return red, green, blue

    def point(self, x: float, y: float, *then: object) -> None:
        self.xdotool("mousemove", round(LEFT + x), round(TOP + y), *then)

    def is_black(self) -> bool:
        """True of the empty screen, and of a window that has not drawn yet."""
        return not any(any(self.pixel(x, HEIGHT // 2)) for x in range(0, WIDTH, 80))

    def is_ready(self) -> bool:
        """Whether a whole screen is up. The opening logo has no bar along the bottom yet."""
        ground = (self.pixel(x, HEIGHT - 8) for x in range(600, 700, 4))
        return not {NAVY, (0, 0, 0)} & set(ground)

    def xdotool(self, *words: object) -> str:
        return subprocess.run(
            ["xdotool", *map(str, words)],
            env={**os.environ, "DISPLAY": self.name},
            stdout=subprocess.PIPE,
            text=True,
            check=False,  # xdotool fails if a search finds nothing
        ).stdout

    def windows(self, *criteria: str) -> list[str]:
        return self.xdotool("search", "--onlyvisible", *criteria).split()

    def focus(self, window_class: str = "fourfall") -> str:
        """Hand the keyboard to a window, as there is no window manager to do it."""
        window = wait_for("the window", lambda: self.windows("--class", window_class))[0]
        self.xdotool("windowfocus", "--sync", window)
        return window

    @contextmanager
    def showing(
        self, command: Command, env: Mapping[str, str] | None = None, stderr: int | None = None
    ) -> Iterator["subprocess.Popen[bytes]"]:
        """Runs a program, enters once it is ready, and ends it afterwards."""
        env = {**(os.environ if env is None else env), "DISPLAY": self.name}
        env.pop("WAYLAND_DISPLAY", None)
        start = time.perf_counter()
        process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=stderr)
        try:
            wait_for("a frame", lambda: not self.is_black() or process.poll() is not None, 0.003)
            first_frame = time.perf_counter() - start
            wait_for("a screen", lambda: self.is_ready() or process.poll() is not None, 0.003)
            self._start_up = StartUp(first_frame, time.perf_counter() - start)
            if process.returncode is not None:
                raise subprocess.CalledProcessError(process.returncode, command)
            yield process
        finally:
            process.terminate()
            try:
                process.wait(_PATIENCE)
            finally:
                process.kill()
        wait_for("the window to close", self.is_black)

    def time_start(self, command: Command, env: Mapping[str, str] | None = None) -> StartUp:
        with self.showing(command, env):
            return self._start_up


def compare_starts(rounds: Sequence[Sequence[StartUp]], one: int, other: int) -> str:
    """Each round has started the same programs in turn; this compares two of them."""
    parts = []
    for index, what in enumerate(("first frame", "ready")):
        ours, theirs = (median(starts[n][index] for starts in rounds) for n in (one, other))
        ratio = median(starts[one][index] / starts[other][index] for starts in rounds)
        parts.append(f"{what} {ours:.3f} s against {theirs:.3f} s, ratio {ratio:.2f}")
    return "; ".join(parts)


@contextmanager
def virtual_display() -> Iterator[Display]:
    with tempfile.TemporaryDirectory() as folder:
        size = f"{WIDTH + 2 * LEFT}x{HEIGHT + 2 * TOP}x24"
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", size, "-fbdir", folder]
        # -r: on a busy machine a key would stay down long enough to repeat.
        command += ["-br", "-r", "-nocursor", "-noreset", "-nolisten", "tcp"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                number = int(server.stdout.readline())
                with (
                    Path(folder, "Xvfb_screen0").open("rb") as file,
                    mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as screen,
                ):
                    yield Display(f":{number}", screen)
            finally:
                server.terminate()
