"""Try the Windows executables under Wine, alone and in a duel against the Linux one.

    python build/run.py check.wine

It needs all three in dist/, as build/release.py leaves them, and wine, Xvfb and xdotool.
"""

import json
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from bundle import DIST, executable_names
from bundle.window_game import TWO_PLAYERS, is_signed, play_and_sign
from bundle.wine import Wine, running_wine, windows_path

from check.xwindow import Display, virtual_display, wait_for

_WINDOW_SUBSYSTEM, _CONSOLE_SUBSYSTEM = 2, 3


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def subsystem(executable: Path) -> int:
    """The field of the PE header by which Windows decides whether to open a console."""
    data = executable.read_bytes()
    (header,) = struct.unpack_from("<I", data, 0x3C)
    return int(struct.unpack_from("<H", data, header + 92)[0])


class Installation:
    """Both executables, with a saves folder beside them."""

    def __init__(self, folder: Path, wine: Wine) -> None:
        self.folder, self.wine = folder, wine
        (folder / "saves").mkdir(parents=True)
        self.window, self.console = (
            Path(shutil.copy(DIST / name, folder)) for name in executable_names("win32")
        )

    def output(self, program: Path, *words: str, text: str = "") -> str:
        return self.wine.output(program, "--lang=en", *words, text=text)


def check_commands(game: Installation) -> None:
    expect(subsystem(game.window) == _WINDOW_SUBSYSTEM, "fourfall.exe opens no console")
    expect(subsystem(game.console) == _CONSOLE_SUBSYSTEM, "fourfall-cli.exe uses the console")
    for program in (game.window, game.console):
        expect("core loaded" in game.output(program, "--version"), f"{program.name} has the core")
        expect("passed" in game.output(program, "selftest"), f"{program.name} passes its selftest")
    answer = game.output(
        game.console, "engine", text="position a1 b1 a2 b2 a3 b3\ngo movetime 99\n"
    )
    expect("bestmove a4" in answer, "the engine answers through pipes")
    side = f'cmd:"{windows_path(game.console)}" engine --as classic3'
    match = game.output(game.console, "arena", "classic1", side, "--games=2", "--json")
    expect(json.loads(match)["games"] == 2, "the arena starts a second copy")
    linux = subprocess.check_output([DIST / "fourfall", "bench", "--lang=en"], text=True)
    windows = game.output(game.console, "bench")
    nodes = [re.findall(r"(\d+) nodes", text) for text in (linux, windows)]
    expect(nodes[0] and nodes[0] == nodes[1], "bench counts the same nodes as on Linux")


def check_duel(game: Installation) -> None:
    shared = game.folder / "shared"
    shared.mkdir()
    options = ["--headless", "--timeout=60", "--as=expert"]
    command = [str(DIST / "fourfall"), f"--data-dir={game.folder / 'linux'}", "duel", str(shared)]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE) as linux:
        ours = json.loads(game.output(game.console, "duel", windows_path(shared), *options))
        theirs = json.loads(linux.communicate()[0])
    expect(
        linux.returncode == 0
        and ours["moves"] == theirs["moves"]
        and ours["result"] == theirs["result"] != "open"
        and ours["side"] != theirs["side"],
        f"a folder duel with Linux ends alike on both sides after {len(ours['moves'])} balls",
    )


def check_window(game: Installation, display: Display) -> None:
    def signed() -> bool:
        return is_signed(game.output(game.console, "scores", "--json"))

    # Under Wine, Python cannot start with a stream that is a file, as ours may be.
    with display.showing(["wine", game.window, *TWO_PLAYERS], game.wine.env, subprocess.DEVNULL):
        play_and_sign(display, display.focus("fourfall.exe"))
        wait_for("the signed score", signed)
        game.wine.output("taskkill", "/im", game.window.name)  # it asks the window to close
        wait_for("the window to close", display.is_black)
    expect(signed(), "a game is won and signed in a real window")
    expect((game.folder / "saves" / "highscores.json").is_file(), "saves are beside the executable")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        virtual_display() as display,
        running_wine(display.name) as wine,
    ):
        game = Installation(Path(scratch, "Spiele für Jörg"), wine)
        check_commands(game)
        check_duel(game)
        check_window(game, display)


if __name__ == "__main__":
    main()
