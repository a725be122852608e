"""The files of a league's folder. Every method may raise OSError."""

import os
import re
from pathlib import Path

import msgspec

from game.errors import InputError
from game.files.writing import move, remove, unused_name
from game.i18n import _
from game.league.rules import mail, order_file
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
MAX_FILES = 10_000  # So many are read at once. The others wait for the next round.
_HEADER_SIZE = 65_536  # So much of a file tells whether it is a mail.

_ROUND = re.compile(r"[0-9]{6,9}-[0-9A-F]{8}\.json")
# These are a duel's files, drafts, and what editors, systems and sync tools leave behind.
_NOT_OURS = re.compile(
    r"(?is)[0-9A-F]{8}\b.*\.[0-9]{3}|player_[12]|desktop\.ini|thumbs\.db|icon\r|@eaDir"
    r"|\._.*|[.~](?!.*\.txt$).*|~\$.*|.*(~|\.(tmp|part|partial|crdownload|!sync))"
)


class _Version(msgspec.Struct):
    format: int


class LeagueFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._parsed: dict[tuple[str, bytes], OrderFile] = {}
        self.strays: list[str] = []

    def create(self) -> None:
        for path in (*reversed(self.path.parents), self.path):
            if not path.exists():
                make_folder(path)
        for name in (MOVES, ROUNDS):
            subfolder(self.path, name, create=True)

    def rounds(self) -> dict[int, list[str]]:
        """List the rounds' file names by number. Two for one number were written by two masters."""
        found: dict[int, list[str]] = {}
        for name in os.listdir(subfolder(self.path, ROUNDS, create=False)):  # noqa: PTH208 (faster)
            if _ROUND.fullmatch(name):
                found.setdefault(int(name[:-14]), []).append(name)
        return found

    def read_round(self, name: str) -> Round | None:
        """Read a round. Return None if it is still arriving, or damaged."""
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
        """Read the text files and the mails in `zuege`. The other files become `strays`."""
        folder = subfolder(self.path, MOVES, create=True)
        known, self._parsed, self.strays = self._parsed, {}, []
        files = (self._read(folder / name, known) for name in _names(folder)[:MAX_FILES])
        return [file for file in files if file]

    def _read(self, path: Path, known: dict[tuple[str, bytes], OrderFile]) -> OrderFile | None:
        is_text, data = path.suffix.lower() == ".txt", None
        try:
            data = read_plain_file(path, order_file.MAX_SIZE + 1 if is_text else _HEADER_SIZE)
            if mail.is_mail(data):
                is_text, data = True, read_plain_file(path, order_file.MAX_MAIL_SIZE + 1)
        except FileNotFoundError:
            return None
        except (MessageError, PermissionError):
            pass
        if not is_text:
            self.strays.append(path.name)
            return None
        if data is None:
            return order_file.bad_file(path.name, os.fsencode(path.name), Reason.UNREADABLE)
        key = path.name, data
        self._parsed[key] = known.get(key) or order_file.read(*key)
        return self._parsed[key]

    def files_in(self, folder: Path, most: int | None = None) -> list[OrderFile]:
        reader = LeagueFolder(self.path)
        files = (reader._read(folder / name, {}) for name in _names(folder)[:most])
        return [file for file in files if file]

    def misplaced_orders(self) -> list[str]:
        """Name the order files that lie beside `zuege` instead of in it."""
        return [it.name for it in self.files_in(self.path, 24) if it.orders and not it.fault]

    def archived(self) -> list[OrderFile]:
        try:
            return self.files_in(subfolder(self.path, ARCHIVE, create=False))
        except FileNotFoundError:
            return []

    def holds(self, file: OrderFile) -> bool:
        """Say whether a file was there at the last look, under any name, or was put there since."""
        return any(it.digest == file.digest for it in self._parsed.values())

    def hand_in(self, file: OrderFile, data: bytes) -> None:
        publish(subfolder(self.path, MOVES, create=True) / file.name, data)
        self._parsed[file.name, data] = file

    def clear(self, file: OrderFile, archive: bool, source: str = MOVES) -> None:
        """Take a file out of the folder. A letter is never archived."""
        path = subfolder(self.path, source, create=True) / file.name
        # Its author may have saved new orders under this name since it was read.
        now = self._read(path, self._parsed)
        if now and (now.digest, now.letter) == (file.digest, file.letter):
            # A round may not hold all that a bad file said.
            if (archive or file.fault) and not file.letter:
                self._move(path, ARCHIVE)
            else:
                remove(path)

    def archive(self, name: str, data: bytes) -> None:
        path = subfolder(self.path, ARCHIVE, create=True) / name
        if data and not os.path.lexists(path):
            publish(path, data)

    def restore_orders(self, evaluated: set[str]) -> None:
        """Bring back from the archive what only an abandoned round has read."""
        letters = set(map(order_file.letter_name, evaluated))
        for file in self.archived():
            if file.digest not in evaluated and file.name not in letters:
                self._move(subfolder(self.path, ARCHIVE, create=False) / file.name, MOVES)

    def _move(self, path: Path, to: str) -> None:
        target = subfolder(self.path, to, create=True) / path.name
        move(path, unused_name(target, "again") if os.path.lexists(target) else target)


def encode_round(round_: Round) -> tuple[str, bytes]:
    """Give a round's name and bytes. The checksum in the name keeps two masters' rounds apart."""
    data = msgspec.json.encode(round_) + b"\n"
    return f"{round_.number:06}-{checksum(data)}.json", data


def round_checksum(name: str) -> str:
    return name[-13:-5]


def _names(folder: Path) -> list[str]:
    return sorted(it for it in os.listdir(folder) if not _NOT_OURS.fullmatch(it))  # noqa: PTH208
