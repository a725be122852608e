"""The files of a league's folder. Every method may raise OSError."""

import os
import re
from pathlib import Path

import msgspec

from game.errors import InputError
from game.files.writing import move, unused_name
from game.i18n import _
from game.league.rules import order_file
from game.league.rules.events import FORMAT, Round
from game.league.rules.order_file import OrderFile
from game.league.rules.orders import Reason
from game.sharing.access import make_folder
from game.sharing.directory import ARCHIVE, MOVES, publish, read_plain_file, subfolder
from game.sharing.envelope import MessageError, checksum

ROUNDS = "runden"
REPORT = "index.html"
LOG = "league.log"

MAX_ROUND_SIZE = 256_000_000
MAX_FILES = 10_000  # read at once; the others wait for the next round

_ROUND = re.compile(r"[0-9]{6,9}-[0-9A-F]{8}\.json")


class _Version(msgspec.Struct):
    format: int


class LeagueFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._parsed: dict[tuple[str, bytes], OrderFile] = {}

    def create(self) -> None:
        for path in (*reversed(self.path.parents), self.path):
            if not path.exists():
                make_folder(path)
        for name in (MOVES, ROUNDS):
            subfolder(self.path, name, create=True)

    def rounds(self) -> dict[int, list[str]]:
        """File names by number. Two for one number were written by two masters."""
        found: dict[int, list[str]] = {}
        for name in os.listdir(subfolder(self.path, ROUNDS, create=False)):  # noqa: PTH208 (faster)
            if _ROUND.fullmatch(name):
                found.setdefault(int(name[:-14]), []).append(name)
        return found

    def read_round(self, name: str) -> Round | None:
        """None if it is still arriving, or damaged."""
        try:
            data = read_plain_file(subfolder(self.path, ROUNDS, False) / name, MAX_ROUND_SIZE)
            if checksum(data.replace(b"\r", b"")) != round_checksum(name):
                return None
            if msgspec.json.decode(data, type=_Version).format > FORMAT:
                raise InputError(_("this league needs a newer Fourfall"))
            return msgspec.json.decode(data, type=Round)
        except (FileNotFoundError, MessageError, msgspec.DecodeError):
            return None

    def write_round(self, round_: Round) -> str:
        name, data = encode_round(round_)
        publish(subfolder(self.path, ROUNDS, create=False) / name, data, durably=True)
        return name

    def abandon_round(self, name: str) -> None:
        self._move(subfolder(self.path, ROUNDS, create=False) / name, ARCHIVE)

    def order_files(self) -> list[OrderFile]:
        folder = subfolder(self.path, MOVES, create=True)
        known, self._parsed = self._parsed, {}
        files = (self._read(folder / name, known) for name in _order_names(folder)[:MAX_FILES])
        return [file for file in files if file]

    def _read(self, path: Path, known: dict[tuple[str, bytes], OrderFile]) -> OrderFile | None:
        try:
            key = path.name, read_plain_file(path, order_file.MAX_SIZE + 1)
        except FileNotFoundError:
            return None
        except (MessageError, PermissionError):
            return order_file.bad_file(path.name, os.fsencode(path.name), Reason.UNREADABLE)
        self._parsed[key] = known.get(key) or order_file.read(*key)
        return self._parsed[key]

    def misplaced_orders(self) -> list[str]:
        """The names of order files that lie beside `zuege` instead of in it."""
        files = (self._read(self.path / name, {}) for name in _order_names(self.path)[:20])
        return [file.name for file in files if file and file.orders and not file.fault]

    def holds(self, file: OrderFile) -> bool:
        """Whether it was there at the last look, under any name, or has been handed in since."""
        return any(it.digest == file.digest for it in self._parsed.values())

    def hand_in(self, file: OrderFile, data: bytes) -> None:
        publish(subfolder(self.path, MOVES, create=True) / file.name, data)
        self._parsed[file.name, data] = file

    def clear(self, file: OrderFile, archive: bool) -> None:
        path = subfolder(self.path, MOVES, create=True) / file.name
        # Its author may have saved new orders under this name since it was read.
        now = self._read(path, self._parsed)
        if now and now.digest == file.digest:
            if archive or file.fault:  # a round may not hold all that a bad file said
                self._move(path, ARCHIVE)
            else:
                path.unlink(missing_ok=True)

    def restore_orders(self, evaluated: set[str]) -> None:
        """Bring back from the archive what only an abandoned round has read."""
        archive = subfolder(self.path, ARCHIVE, create=True)
        for name in _order_names(archive):
            file = self._read(archive / name, {})
            if file and file.digest not in evaluated:
                self._move(archive / name, MOVES)

    def _move(self, path: Path, to: str) -> None:
        target = subfolder(self.path, to, create=True) / path.name
        move(path, unused_name(target, "again") if os.path.lexists(target) else target)


def encode_round(round_: Round) -> tuple[str, bytes]:
    """The name holds the checksum, so two masters never overwrite each other."""
    data = msgspec.json.encode(round_) + b"\n"
    return f"{round_.number:06}-{checksum(data)}.json", data


def round_checksum(name: str) -> str:
    return name[-13:-5]


def _order_names(folder: Path) -> list[str]:
    # macOS puts a `._` file beside each file on a share.
    names = os.listdir(folder)  # noqa: PTH208
    return sorted(it for it in names if it.lower().endswith(".txt") and not it.startswith("._"))
