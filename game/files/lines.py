"""Append-only files of one JSON record a line."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from game.errors import InputError
from game.files.fields import Record, encode_json, parse_record
from game.files.text import decode_own
from game.files.writing import append, write_atomically
from game.i18n import _


def encode(records: Iterable[Record]) -> bytes:
    return b"".join(encode_json(record) + b"\n" for record in records)


def parse(data: bytes) -> Iterator[Record]:
    """The records, up to an InputError at a damaged one. A torn last line is no damage."""
    text = decode_own(data)
    lines = [line for line in text.replace("\r", "\n").split("\n") if line.strip()]
    for number, line in enumerate(lines, 1):
        try:
            yield parse_record(line)
        except InputError:
            # A crash cuts a line short; a power cut may also leave zeros in it.
            if number < len(lines) or (text.endswith("\n") and "\0" not in line):
                raise InputError(_("the line is not a record")) from None


class LineFile:
    """Writes records for whoever holds the file's lock, and catches up after a failed write."""

    def __init__(self, path: Path, records: Iterable[Record] = (), stored: bytes = b"") -> None:
        """`stored` is what the file holds now; if that is not just `records`, it is rewritten."""
        self.path = path
        self._data = encode(records)
        self._written = len(stored) if stored == self._data else None  # None: to be rewritten

    @property
    def is_saved(self) -> bool:
        return self._written == len(self._data)

    def add(self, record: Record) -> None:
        """Raises OSError if it cannot be written now; the record is kept for the next try."""
        self.keep(record)
        self.flush()

    def keep(self, record: Record) -> None:
        """Add the record with the next `flush`, which may run on another thread."""
        self._data += encode([record])

    def flush(self) -> None:
        data, written = self._data, self._written
        if written == len(data):
            return
        self._written = None  # if this fails, the file may end in part of a line
        if written and self.path.exists():
            append(self.path, data[written:])
        else:
            write_atomically(self.path, data)
        self._written = len(data)
