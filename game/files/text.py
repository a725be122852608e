"""Reading text files the way people save them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.engine.names import excerpt
from game.errors import InputError
from game.files.os_errors import describe
from game.i18n import _

MEGABYTE = 1_000_000

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode(data: bytes) -> str:
    """Text that people typed or another program saved."""
    import chardet  # here, because it takes as long to load as the whole game

    data = data.removesuffix(b"\x1a")  # DOS editors end a file with Ctrl-Z
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    with suppress(UnicodeDecodeError):
        if found["encoding"] and "\0" not in (text := data.decode(found["encoding"])):
            return text
    raise InputError(_("this is not text in UTF-8, UTF-16 or Windows-1252"))


def decode_own(data: bytes) -> str:
    """What the game wrote, which is UTF-8 unless somebody has saved it again in an editor."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return decode(data)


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
