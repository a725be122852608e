"""Lines of text that show whether they have arrived whole: the last is `END` and a checksum.

The checksum is the CRC-32 of all before it, without a byte-order mark or carriage returns.
"""

import codecs
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import _

END_LINE = re.compile(rb"^END(?:[ \t]+([^\n]*))?\r*\n", re.IGNORECASE | re.MULTILINE)
# An editor may drop the last line end; all eight digits still show that nothing is missing.
_BARE_END = re.compile(rb"^END[ \t]+([0-9A-F]{8}[^\n]*)\Z", re.IGNORECASE | re.MULTILINE)


class MessageError(InputError):
    """A message that breaks the format or the rules. Line 2 is the one that says what it is."""

    def __init__(self, reason: str, line: int = 2) -> None:
        super().__init__(reason)
        self.line = line


@dataclass(frozen=True, slots=True)
class Fault:
    """A message that cannot be used, as the player is told."""

    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        text = _("{file}, line {line}: {reason}")
        return text.format(file=self.file, line=self.line, reason=self.reason)


class Fields:
    """One line, taken word by word. Whatever is not asked for is ignored."""

    def __init__(self, text: str, number: int) -> None:
        self.number = number
        self._words: Iterator[str] = iter(re.findall(r"[^ \t]+", text))
        self.keyword = next(self._words, "").upper()

    def take(self, pattern: str) -> str:
        word = next(self._words, None)
        if word is None:
            raise MessageError(_("a field is missing"), self.number)
        if not re.fullmatch(pattern, word, re.IGNORECASE | re.ASCII):
            raise self.refusal(word)
        return word.upper()

    def rest(self) -> str:
        return " ".join(self._words)

    def refusal(self, word: str) -> MessageError:
        reason = _("'{word}' is not allowed here").format(word=excerpt(word))
        return MessageError(reason, self.number)


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08X}"


def seal(lines: Iterable[str]) -> bytes:
    data = "".join(f"{line}\n" for line in lines).encode()
    return data + f"END {checksum(data)}\n".encode()


def unseal(data: bytes, check_head: Callable[[Fields], None]) -> list[Fields] | None:
    """The lines before `END`, or None if they are still arriving. Raises MessageError.

    `check_head` gets the first line before all else, because another version of a format may end
    or sum up its messages differently.
    """
    if b"\n" not in data and b"\rEND" in data:
        raise MessageError(_("lines must end in LF or CRLF"), 1)
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r", b"")
    if b"\0" in data:
        raise MessageError(_("this is not UTF-8 text"), data.count(b"\n", 0, data.find(0)) + 1)
    if b"\n" in data:
        check_head(Fields(data.partition(b"\n")[0].decode(errors="replace"), 1))
    end = END_LINE.search(data) or _BARE_END.search(data)
    if end is None:
        return None
    data = data[: end.start()]
    if (end[1] or b"").upper().split()[:1] != [checksum(data).encode()]:
        raise MessageError(_("the checksum is wrong"), data.count(b"\n") + 1)
    try:
        lines = data.decode().split("\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MessageError(_("this is not UTF-8 text"), line) from None
    return [Fields(text, number) for number, text in enumerate(lines, 1)]
