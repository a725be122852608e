"""The ledger's file: one event a line, only ever added to, in two copies.

It lies in `games/`, because that folder alone is then a whole backup of lists and ratings.
No two events are written alike, so a line that is there twice is one event.
"""

import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from game.errors import InputError
from game.files.fields import NewerFormatError, Record, check_format, encode_json, parse_record
from game.files.text import decode_own
from game.files.writing import append, unused_name, write_atomically
from game.i18n import _
from game.store.folder import DataFolder
from game.store.games import new_key

FORMAT = 1

_HEADER = encode_json({"format": FORMAT})
_STAMPED_BYTES = 4096

T = TypeVar("T")


class Ledger(Generic[T]):
    """Whoever writes holds the lock of the high scores."""

    def __init__(
        self, folder: DataFolder, load: Callable[[Record], T], dump: Callable[[T], Record]
    ) -> None:
        self._folder, self._load, self._dump = folder, load, dump
        self._games = folder.path / "games"
        self.path = self._games / "ledger.ndjson"
        self._copy = self._games / "ledger.copy.ndjson"

    def is_empty(self) -> bool:
        return not self.mentions("event")

    def stamp(self) -> str:
        """Tells this state of the ledger from any other. Empty unless both copies are in it."""
        stamp = _stamp(self.path)
        return stamp if stamp == _stamp(self._copy) else ""

    def mentions(self, word: str) -> bool:
        """Whether this is a field's name or value. Far quicker than `read`."""
        try:
            paths = (self.path,) if self.stamp() else (self.path, self._copy)
            return any(encode_json(word) in _content(path) for path in paths)
        except OSError:
            return False

    def read(self, also: Iterable[T] = ()) -> list[T]:
        """Every event that either copy has, then those of `also` that they lack."""
        return list(self._gather(also, lambda _path, _error: None).values())

    def append(self, events: Iterable[T]) -> None:
        """Only to a ledger whose stamp is as expected, so that its last line is whole."""
        data = b"".join(self._line(event) + b"\n" for event in events)
        if data:
            append(self.path, data)
            with suppress(OSError):  # the events are saved, and `rewrite` makes up for this
                append(self._copy, data)

    def rewrite(self, also: Iterable[T]) -> list[T]:
        """Make both copies whole, with all that `read` gives. A damaged one is set aside."""
        leftovers = self.leftovers()
        events = self._gather(also, self._set_aside)
        data = b"".join(line + b"\n" for line in (_HEADER, *events))
        if _content(self.path) != data:
            write_atomically(self.path, data)
        with suppress(OSError):
            if _content(self._copy) != data:
                write_atomically(self._copy, data)
        for path in leftovers:
            path.unlink()
        return list(events.values())

    def leave_for_next_start(self, events: Iterable[T]) -> None:
        """Needs no lock."""
        data = b"".join(self._line(event) + b"\n" for event in events)
        with suppress(OSError):  # the player has been told that saving fails
            write_atomically(self._games / f"unsaved-{new_key()}.ndjson", data)

    def leftovers(self) -> list[Path]:
        return sorted(self._games.glob("unsaved-*.ndjson"))

    def _line(self, event: T) -> bytes:
        return encode_json(self._dump(event))

    def _gather(
        self, also: Iterable[T], on_damage: Callable[[Path, InputError], None]
    ) -> dict[bytes, T]:
        """The events by their lines."""
        known: dict[bytes, T] = {}
        copies = [self._parse(path, known, on_damage) for path in (self.path, self._copy)]
        leftovers = [self._parse(path, known, on_damage) for path in self.leftovers()]
        # The fuller copy decides the order.
        parts = [*sorted(copies, key=len, reverse=True), *leftovers]
        events = {line: known[line] for lines in parts for line in lines}
        return events | {self._line(event): event for event in also}

    def _parse(
        self, path: Path, known: dict[bytes, T], on_damage: Callable[[Path, InputError], None]
    ) -> list[bytes]:
        """The file's sound lines. Their events are added to `known`."""
        # What follows the last line end was cut off by a crash, and is no damage.
        *lines, _torn = _content(path).replace(b"\r\n", b"\n").split(b"\n")
        sound, damage = [], None
        for number, line in enumerate(lines, 1):
            try:
                if line not in known:
                    record = parse_record(decode_own(line))
                    if "format" in record:
                        check_format(record, FORMAT)
                        continue
                    known[line] = self._load(record)
                sound.append(line)
            except NewerFormatError as error:
                self._folder.tell_unreadable(path, error)
                raise
            except InputError as error:
                reason = _("record {number}: {reason}").format(number=number, reason=error)
                damage = damage or InputError(reason)
        if damage:
            on_damage(path, damage)
        return sound

    def _set_aside(self, path: Path, error: InputError) -> None:
        aside = unused_name(self.path, "damaged")
        write_atomically(aside, _content(path))
        self._folder.tell_damaged(path, error, aside)


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""


def _stamp(path: Path) -> str:
    try:
        with path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - _STAMPED_BYTES))
            return f"{size}-{zlib.crc32(file.read()):08x}"
    except OSError:
        return ""
