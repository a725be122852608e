"""Ways to be the other side of a duel."""

import json
import os
import sys
import zlib
from pathlib import Path
from random import Random

import pytest

from game.duel.connecting import JoinOptions
from game.duel.mode import Duel
from game.duel.protocol import wire
from game.engine import parse_moves
from game.files.writing import move
from game.play.saves import Saves
from game.play.session import Session
from game.store.folder import DataFolder
from tests import processes
from tests.games import HANG_GUARD
from tests.processes import needs_posix, until

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = Path(__file__).parent / "samples"
AT = "2031-05-17T18:02:11Z"

TRANSPORTS = [pytest.param(False, id="folder"), pytest.param(True, id="pipes", marks=needs_posix)]


def sealed(*lines):
    data = "".join(f"{line}\n" for line in lines).encode()
    return data + b"END %08X\n" % zlib.crc32(data)


def move_files(shared):
    return sorted(path.name for path in (shared / "zuege").glob("*.[0-9][0-9][0-9]"))


class Stranger:
    """Writes move files by hand. It waits first and has the higher id, so it knocks and begins."""

    def __init__(self, shared):
        self.folder = shared / "zuege"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.id = "F" + os.urandom(4).hex()[1:].upper()
        self.count = self.game = 0
        self.say("HELLO", "NAME Stranger")

    @property
    def next_path(self):
        return self.folder / f"{self.id}.{self.count:03}"

    def message(self, *lines, version=1):
        return sealed(f"FOURFALL {version} {self.id}-{self.game}-{self.count:03} {AT}", *lines)

    def say(self, *lines):
        draft = self.folder.parent / "draft"
        draft.write_bytes(self.message(*lines))
        move(draft, self.next_path)
        self.count += 1

    def pair(self, *duels):
        def newcomer():
            for path in self.folder.glob("[0-9A-F]" * 8 + ".000"):
                if path.is_file() and f"SEEN {self.id}".encode() in path.read_bytes():
                    return path.stem
            return None

        self.partner = until(newcomer, *duels)
        self.say(f"KNOCK {self.partner}")
        self.hear(1, *duels)
        self.say(f"CONFIRM {self.partner}")
        self.hear(2, *duels)
        self.game = 1
        return self

    def hear(self, number, *duels):
        path = self.folder / f"{self.partner}.{number:03}"
        until(path.exists, *duels)
        return wire.decode(path.read_bytes())


class Processes(processes.Processes):
    def headless(self, shared, name, *options, pipes=False, opponent="easy"):
        words = ["duel", shared, "--headless", "--as", opponent, "--name", name, *options]
        return self.start(sys.executable, "-m", "game", *words, *["--pipes"] * pipes)


def result_of(process):
    out, err = process.communicate(timeout=HANG_GUARD)
    assert (process.returncode, err) == (0, ""), (process.returncode, err)
    return json.loads(out)


def journals(data):
    return [path.read_bytes() for path in sorted((data / "games").glob("*.jsonl"))]


class Room:
    """Starts copies of the game on one shared folder, with a clock that the test moves."""

    def __init__(self, path):
        self.path, self.shared = path, path / "shared"
        self.now = 0.0
        self.sessions = []

    def session(self, data):
        self.sessions.append(Session(Saves(DataFolder(self.path / data)), Random(), paced=False))
        return self.sessions[-1]

    def join(self, name, data=None, **options):
        session = self.session(data or name)
        session.start(
            Duel(session, JoinOptions(self.shared, name or "", **options), lambda: self.now)
        )
        return session.mode

    def pair(self, **options):
        """Anna waits first."""
        anna = self.join("Anna", **options)
        until(lambda: anna.connection.has_worked, anna)
        ben = self.join("Ben", **options)
        until(lambda: anna.table and ben.table, anna, ben)
        return anna, ben

    def meet_stranger(self, **options):
        stranger = Stranger(self.shared)
        anna = self.join("Anna", **options)
        return anna, stranger.pair(anna)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for session in self.sessions:
            session.close()

    def scores(self, data):
        return [entry.name for entry in self.session(data).saves.scores.lists.eternal]


def play(text, *duels):
    for peg in parse_moves(text):
        assert sum(duel.table.drop(peg) for duel in duels) == 1
        until(lambda: len({duel.table.match for duel in duels}) == 1, *duels)


def unfinished(data):
    """The keys of the duels that this data folder still has a record of."""
    return DataFolder(data).db.column("SELECT key FROM duels WHERE record IS NOT NULL")
