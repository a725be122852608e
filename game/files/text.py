"""Reading text files the way people save them."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.engine.names import excerpt
from game.errors import InputError
from game.files.os_errors import describe
from game.i18n import N_, _

MEGABYTE = 1_000_000

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_OFFICE = N_("this is a spreadsheet, a Word file or an archive; save it as CSV or as plain text")
# How the files begin that people take for text.
_SIGNATURES = {
    b"PK\x03\x04": _OFFICE,
    b"\xd0\xcf\x11\xe0": _OFFICE,
    b"{\\rtf": N_("this is formatted text (RTF); save it as plain text"),
    b"%PDF-": N_("this is a PDF file; copy its text into a plain text file"),
}
# Statistics cannot tell code pages apart by a few names, so two patterns do. Japanese stands
# clear of Latin letters, unlike the O’N of O’Neil, whose last two bytes are a kanji too.
_JAPANESE = re.compile(r"(?<![A-Za-z])[ぁ-ヿ一-龥]+(?![A-Za-z])")
# What other code pages look like as Windows-1252: Èâàí, ÍõÎ°, Pawe³, £ukasz, MŸller, J”rg.
_GARBLED = re.compile(
    r"[À-ÿ][¡-ÿ]{3}|[¡-ÿ]{2}[±-¼]|[±-¼][À-ÿ]|[a-z]{3}³|\b[A-Za-z]+[³¹¿±¸„”†‡Ÿ][a-z]|£[a-z]{3}"
)


def decode(data: bytes) -> str:
    """Decodes text that people typed or another program saved."""
    import chardet  # here, because it takes as long to load as the whole game

    for signature, advice in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(_(advice))
    data = data.removesuffix(b"\x1a")  # DOS editors end a file with Ctrl-Z.
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    encoding = found["encoding"] or ""
    is_unicode = data.isascii() or encoding.lower().startswith("utf")
    if not is_unicode and _is_shift_jis(data):
        encoding = "cp932"
    with suppress(UnicodeDecodeError):
        text = data.decode(encoding) if encoding else None
        if text is not None and "\0" not in text and (is_unicode or not _GARBLED.search(text)):
            return text.removeprefix("\ufeff")
    raise InputError(_("this is not text, or its encoding is unknown; save it as UTF-8"))


def _is_shift_jis(data: bytes) -> bool:
    """Whether it holds kana or common kanji. Other code pages only ever give rare ones."""
    try:
        words = _JAPANESE.findall(data.decode("cp932"))
    except UnicodeDecodeError:
        return False
    # In Windows-1252, a row of dashes repeats one byte, and Dutch has ’t and ’s.
    common = rb"(?!(.)\1|\x92[st]$)[\x81-\x9f]"
    return any(re.match(common, word.encode("cp932")) for word in words)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def decode_own(data: bytes) -> str:
    """Decodes what the game wrote, also if an editor has saved it again in its own way."""
    return data.decode(json.detect_encoding(data), "windows-1252")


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
