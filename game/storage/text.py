"""Reading text files the way people save them."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import _
from game.storage.os_errors import describe

MEGABYTE = 1_000_000

# UTF-32 comes first because its little-endian mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.removesuffix("\x1a")  # DOS editors end a file with Ctrl-Z
    raise InputError(_("this is not text in UTF-8, UTF-16 or Windows-1252"))


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    # Without a mark, UTF-16 shows in the zero half of its digits, spaces and Latin letters.
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 8:
        return ["utf-16-le" if odd > even else "utf-16-be"]
    return ["utf-8", "cp1252"]


def read_limited(path: Path, limit: int) -> bytes:
    """The file's bytes. Raises InputError past the limit, without reading the rest."""
    with path.open("rb") as file:
        # In pieces, because one read would reserve the whole limit in memory.
        data = bytearray()
        while piece := file.read(1 << 16):
            data += piece
            if len(data) > limit:
                message = _("the file is larger than the limit of {size} MB")
                raise InputError(message.format(size=limit // MEGABYTE))
    return bytes(data)


def read_text(path: Path, limit: int) -> str:
    return decode(read_limited(path, limit))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Makes whatever goes wrong with a file bad input that names the file."""
    name = excerpt(str(path), 200)
    try:
        yield
    except OSError as error:
        raise InputError(f"{name}: {describe(error)}") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
