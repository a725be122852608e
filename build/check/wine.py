"""Try the Windows executables under Wine, alone and in a duel and a league with the Linux one.

    python build/run.py check.wine

It needs what build/release.py leaves in dist/ and .scratch/, and wine, Xvfb and xdotool.
"""

import argparse
import json
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from bundle import DIST
from bundle.wine import Wine, running_wine, windows_path
from bundle.workshop import Workshop

from check.window_game import TWO_PLAYERS, is_signed, play_and_sign
from check.xwindow import Display, virtual_display, wait_for

_WINDOW_SUBSYSTEM, _CONSOLE_SUBSYSTEM = 2, 3

# A copy of the game with a data folder of its own. It takes a command and returns the output.
Copy = Callable[..., str]


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def subsystem(executable: Path) -> int:
    """The field of the PE header by which Windows decides whether to open a console."""
    data = executable.read_bytes()
    (header,) = struct.unpack_from("<I", data, 0x3C)
    return int(struct.unpack_from("<H", data, header + 92)[0])


def on_linux(data: Path, *words: str | Path) -> str:
    command = [DIST / "fourfall", "--lang=en", "--data-dir", data, *words]
    return subprocess.check_output(command, encoding="utf-8", stdin=subprocess.DEVNULL)


def on_windows(wine: Wine, program: Path, *words: str | Path) -> str:
    spelt = (windows_path(word) if isinstance(word, Path) else word for word in words)
    return wine.output(program, "--lang=en", *spelt)


def check_consoles(wine: Wine, folder: Path) -> None:
    window, console = folder / "fourfall.exe", folder / "fourfall-cli.exe"
    expect(subsystem(window) == _WINDOW_SUBSYSTEM, f"{window} opens no console")
    expect(subsystem(console) == _CONSOLE_SUBSYSTEM, f"{console} uses the console")
    expect("core loaded" in on_windows(wine, window, "--version"), f"{window} has the core")


def check_bench(linux: Copy, windows: Copy) -> None:
    one, other = (re.findall(r"(\d+) nodes", copy("bench")) for copy in (linux, windows))
    expect(one and one == other, "bench counts the same nodes as on Linux")


def check_duel(linux: Copy, windows: Copy, shared: Path) -> None:
    def play(copy: Copy) -> str:
        return copy("duel", shared, "--headless", "--timeout=300", "--as=expert")

    shared.mkdir()
    with ThreadPoolExecutor() as pool:
        one, other = map(json.loads, pool.map(play, (linux, windows)))
    expect(
        one["moves"] == other["moves"]
        and one["result"] == other["result"] != "open"
        and one["side"] != other["side"],
        f"a folder duel with Linux ends alike on both sides after {len(one['moves'])} balls",
    )


def check_league(linux: Copy, windows: Copy, club: Path) -> None:
    """Each has a member, and each is the master for one round."""
    linux("league", "new", club, "--name", "Büro")
    linux("league", "join", club, "--name", "Zoë", "--as", "medium")
    windows("league", "join", club, "--name", "Jörg", "--as", "hard")
    linux("league", "start", club)
    balls = 0
    for system, master in (("Linux", linux), ("Windows", windows)):
        if master is windows:
            windows("league", "rule", club, "take-over")
        for member in (linux, windows, linux):
            member("league", "play", club, "--headless")
        master("league", "run", club)
        one, other = (json.loads(it("league", "table", club, "--json")) for it in (linux, windows))
        before, balls = balls, len(one["games"][0]["moves"])
        report = (club / "index.html").read_text(encoding="utf-8")
        expect(
            one == other and balls >= before + 2 and "Jörg" in report and "Zoë" in report,
            f"after a league round on {system}, both see the same table and {balls} balls",
        )


def check_window(wine: Wine, folder: Path, display: Display) -> None:
    def signed() -> bool:
        return is_signed(on_windows(wine, folder / "fourfall-cli.exe", "scores", "--json"))

    # Under Wine, Python cannot start with a stream that is a file, as ours may be.
    command: list[str | Path] = ["wine", folder / "fourfall.exe", *TWO_PLAYERS]
    with display.showing(command, wine.env, subprocess.DEVNULL):
        play_and_sign(display, display.focus("fourfall.exe"))
        wait_for("the signed score", signed)
        wine.output("taskkill", "/im", "fourfall.exe")  # it asks the window to close
        wait_for("the window to close", display.is_black)
    expect(signed(), "a game is won and signed in a real window")
    expect((folder / "saves" / "highscores.json").is_file(), "saves are beside the executable")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        virtual_display() as display,
        running_wine(display.name) as wine,
    ):
        root = Path(scratch, "Spiele für Jörg")
        folder = shutil.copytree(DIST / "fourfall-folder", root / "folder")
        (folder / "saves").mkdir()
        for place in (DIST, folder):
            check_consoles(wine, place)
        linux = partial(on_linux, root / "linux")
        windows = partial(on_windows, wine, DIST / "fourfall-cli.exe", "--data-dir", root / "data")
        check_bench(linux, windows)
        check_duel(linux, windows, root / "Duell")
        check_league(linux, windows, root / "Verein")
        check_window(wine, folder, display)
        # pytest's usual capture would give the programs that it starts files as their streams.
        tests = ["-m", "pytest", "-q", "--capture=sys", "-m", "slow", "tests/frozen"]
        wine.python(Workshop("win-64"), *tests)


if __name__ == "__main__":
    main()
