"""How fast and how lean the real window is. Needs Linux, Xvfb and xdotool, and a quiet machine."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from random import Random

import pygame
from check.xwindow import Command, Display, compare_starts, virtual_display

from game.ai.arena import BuiltIn, play_out
from game.ai.ladder import find_opponent
from game.engine import parse_moves
from game.engine.actions import Seat
from game.play.arcade import Arcade
from game.play.game_files import game_from_moves
from game.storage import lines
from game.storage.folder import DataFolder
from game.storage.games import new_key
from game.storage.records import dump_match
from game.ui.app import App
from game.ui.board.layout import MAIN
from game.ui.driver import Driver
from game.ui.navigation import Go
from game.ui.window import Window

_FRAME = 1 / 60
_STARTS = 31
_BARE_WINDOW = Path(__file__).parents[1] / "bundle" / "bare_window.py"


def _fourfall(data: Path, *words: str) -> Command:
    return [sys.executable, "-m", "game", "--data-dir", data, *words]


def _long_game() -> list[int]:
    player = BuiltIn(find_opponent("hard").brain(), Random(1))
    return max((play_out((player, player), (), 1.0) for _game in range(10)), key=len)


def _fill(data: Path, games: int, moves: Sequence[int]) -> None:
    """As after that many games: the game itself archives the old ones."""
    journal = lines.encode(dump_match(game_from_moves(moves)))
    (data / "games").mkdir(parents=True)
    for number in range(1, games + 1):
        (data / "games" / f"{number:06}-{new_key()}.jsonl").write_bytes(journal)
    with closing(Arcade(DataFolder(data), Random(1))) as arcade:
        while len(list(data.glob("games/*.jsonl"))) > 100:
            arcade.new_game((Seat("Anna"), Seat("Bernd")), opening=moves[:40])


def _first_frames(display: Display, scratch: Path) -> None:
    commands: list[Command] = [[sys.executable, _BARE_WINDOW]]
    commands += [_fourfall(scratch / name) for name in ("new", "full")]
    rounds = [[display.time_start(command) for command in commands] for _ in range(_STARTS)]
    print("against a bare window:", compare_starts(rounds, 1, 0))
    print("with 10,000 games against none:", compare_starts(rounds, 2, 1))


def _waiting(display: Display, what: str, command: Command) -> None:
    with display.showing(command) as process:
        proc = Path("/proc", str(process.pid))

        def busy() -> float:
            return (
                sum(int((t / "schedstat").read_text().split()[0]) for t in proc.glob("task/*"))
                / 1e9
            )

        time.sleep(3)
        before = busy()
        time.sleep(10)
        share = (busy() - before) / 10
        peak = next(line for line in (proc / "status").read_text().splitlines() if "VmHWM" in line)
    print(f"{what}: {share:.1%} of a core, at most {int(peak.split()[1]) * 1024 / 1e6:.0f} MB")


def _waiting_in_a_duel(display: Display, scratch: Path, transport: list[str]) -> None:
    words = ("duel", tempfile.mkdtemp(dir=scratch), *transport)
    command = _fourfall(scratch / "partner", *words, "--text")
    nowhere = subprocess.DEVNULL
    # The partner comes first, so begins, and never moves.
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere
    ) as partner:
        time.sleep(1)
        what = " ".join(["waiting for the partner's move", *transport])
        _waiting(display, what, _fourfall(scratch / "new", *words))
        partner.terminate()


def _times(work: Callable[[], object], count: int, pause: float = 0.0) -> list[float]:
    seconds = []
    for _turn in range(count):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
        time.sleep(pause)
    return seconds


def _frames(data: Path, moves: Sequence[int]) -> None:
    with (
        closing(Window((1280, 720))) as window,
        closing(Arcade(DataFolder(data), Random(1))) as arcade,
    ):
        app = App(arcade, window, muted=True)
        driver = Driver(app)

        def redraw(what: str) -> float:
            median = statistics.median(_times(app.draw, 300))
            print(f"full redraw, {what}: {1000 * median:.2f} ms, {median / _FRAME:.0%} of a frame")
            return median

        redraw("title")
        (opening,) = _times(lambda: driver.click("games"), 1)
        print(f"opening Games, 10,000 saved: {1000 * opening:.0f} ms")
        seats = (Seat("Anna"), find_opponent("champion").seat())
        arcade.new_game(seats, 0, moves[:50])
        app.follow(Go.TABLE)
        driver.point(MAIN.centre(48 + moves[50]))
        redraw("50 balls")
        after_moves = []
        for _turn in range(20):
            table = arcade.new_game((Seat("Anna"), Seat("Bernd")), 0, moves[:45])
            app.follow(Go.TABLE)
            for peg in moves[45:50]:
                table.drop(peg)
                after_moves += _times(app.draw, 1)
        median = statistics.median(after_moves)
        print(f"the frame after a move: {1000 * median:.2f} ms, {median / _FRAME:.0%} of a frame")
        table = arcade.new_game(seats, 0, parse_moves("b1 c4 b2 d3 a2"))
        app.follow(Go.TABLE)
        driver.send()
        frames = _times(app.draw, 80, _FRAME)
        assert len(table.match.moves) == 5 and table.players[1].poll(table.match) is None
        print(f"slowest of 80 frames while the champion thinks: {1000 * max(frames):.1f} ms")
        print(f"stopping its search: {1000 * _times(table.players[1].cancel, 1)[0]:.1f} ms")


def main() -> None:
    moves = _long_game()
    with tempfile.TemporaryDirectory() as folder, virtual_display() as display:
        scratch = Path(folder)
        _fill(scratch / "full", 10_000, moves)
        _first_frames(display, scratch)
        play = _fourfall(scratch / "new", "play", "--against", "hard", "--first", "me")
        _waiting(display, "waiting for a move", play)
        _waiting(display, "waiting for a partner", _fourfall(scratch / "new", "duel", folder))
        for transport in ([], ["--pipes"]):
            _waiting_in_a_duel(display, scratch, transport)
        os.environ["DISPLAY"] = display.name
        _frames(scratch / "full", moves)
        pygame.quit()  # before its X server ends


if __name__ == "__main__":
    main()
