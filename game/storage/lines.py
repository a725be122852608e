"""Append-only files of one JSON record a line."""

import codecs
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.errors import InputError
from game.i18n import _
from game.storage.fields import Record, parse_record
from game.storage.files import append, write_atomically
from game.storage.text import decode


def encode(records: Iterable[Record]) -> bytes:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def parse(data: bytes) -> Iterator[Record]:
    """The records, up to an InputError at a damaged one. A torn last line is no damage."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data).encode()
    lines = [line for line in data.removeprefix(codecs.BOM_UTF8).splitlines() if line.strip()]
    for number, line in enumerate(lines, 1):
        try:
            yield parse_record(decode(line))
        except InputError:
            # A crash cuts a line short; a power cut may also leave zeros in it.
            if number < len(lines) or (data.endswith(b"\n") and b"\0" not in line):
                raise InputError(_("the line is not a record")) from None


class LineFile:
    """Writes records for whoever holds the file's lock, and catches up after a failed write."""

    def __init__(self, path: Path, records: Iterable[Record] = (), stored: bytes = b"") -> None:
        """`stored` is what the file holds now; if that is not just `records`, it is rewritten."""
        self.path = path
        self._data = encode(records)
        self.is_saved = stored == self._data

    def add(self, record: Record) -> None:
        """Raises OSError if it cannot be written now; the record is kept for the next try."""
        line = encode([record])
        can_append = self.is_saved and bool(self._data)
        self._data += line
        self.is_saved = False
        if can_append:
            try:
                append(self.path, line)
                self.is_saved = True
            except FileNotFoundError:
                pass
        self.flush()

    def flush(self) -> None:
        if not self.is_saved:
            write_atomically(self.path, self._data)
            self.is_saved = True
