"""How a typed value is kept in a JSON file."""

import errno
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from game.files.fields import Record, check_format, convert, encode_json, parse_record
from game.files.text import MEGABYTE, decode_own, read_limited

MAX_DOCUMENT_SIZE = 64 * MEGABYTE

T = TypeVar("T")


class Schema(Generic[T]):
    """`kind` is a dataclass or a Struct whose fields all have defaults.

    A new field needs no new format: an older file lacks it, and an older release ignores it.
    """

    def __init__(self, name: str, format: int, kind: type[T]) -> None:
        self.name = name  # of the file, without .json
        self.format = format
        self.kind = kind

    def load(self, record: Record) -> T:
        return convert(record, self.kind)

    def dump(self, value: T) -> Record:
        record: Record = msgspec.to_builtins(value)
        return record

    def read(self, path: Path) -> T | None:
        """None if there is no such file. Raises InputError if it is damaged or newer."""
        try:
            record = parse_record(decode_own(read_limited(path, MAX_DOCUMENT_SIZE)))
        except (FileNotFoundError, NotADirectoryError):
            return None
        check_format(record, self.format)
        return self.load(record)

    def encode(self, value: T) -> bytes:
        """Raises OSError rather than make a file that `read` would refuse."""
        fields = {"format": self.format, **self.dump(value)}
        lines = (b"  %s: %s" % (encode_json(key), _spread(it)) for key, it in fields.items())
        data = b"{\n%s\n}\n" % b",\n".join(lines)
        if len(data) > MAX_DOCUMENT_SIZE:
            raise OSError(errno.EFBIG, "too large")
        return data


def _spread(value: object) -> bytes:
    """One line for each entry of a list: readable, and far shorter than indented JSON."""
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict | msgspec.Struct):
        return b"[\n    %s\n  ]" % b",\n    ".join(map(encode_json, value))
    return encode_json(value)
