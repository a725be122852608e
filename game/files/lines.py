"""Files of one JSON record a line."""

from collections.abc import Iterable, Iterator

from game.errors import InputError
from game.files.fields import JsonObject, encode_json, parse_record
from game.files.text import decode_own
from game.i18n import _


def encode(records: Iterable[JsonObject]) -> bytes:
    return b"".join(encode_json(record) + b"\n" for record in records)


def parse(data: bytes) -> Iterator[JsonObject]:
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
