"""JSON files that hold one value and a `format` number.

A new field needs no new format: an older file lacks it, and an older release ignores it.
"""

from pathlib import Path
from typing import TypeVar

from game.files.fields import JsonObject, check_format, convert, encode_json, parse_record
from game.files.text import MEGABYTE, decode_own, read_limited

FORMAT = 1
MAX_DOCUMENT_SIZE = 64 * MEGABYTE

T = TypeVar("T")


def read_document(path: Path, kind: type[T]) -> T | None:
    """None if there is no such file. Raises InputError if it is damaged or newer."""
    try:
        record = parse_record(decode_own(read_limited(path, MAX_DOCUMENT_SIZE)))
    except (FileNotFoundError, NotADirectoryError):
        return None
    check_format(record, FORMAT)
    return convert(record, kind)


def dump_document(record: JsonObject) -> bytes:
    """The entries of a list may be given as bytes, if they are JSON already."""
    fields = {"format": FORMAT, **record}
    lines = (b"  %s: %s" % (encode_json(key), _spread(it)) for key, it in fields.items())
    return b"{\n%s\n}\n" % b",\n".join(lines)


def _spread(value: object) -> bytes:
    """Give each entry of a list one line, which is readable and far shorter than indented JSON."""
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict | bytes):
        entries = (it if isinstance(it, bytes) else encode_json(it) for it in value)
        return b"[\n    %s\n  ]" % b",\n    ".join(entries)
    return encode_json(value)
