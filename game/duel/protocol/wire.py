"""Messages as bytes, the same in a file and in a pipe.

FOURFALL 1 9C41E07A-1-004 2031-05-17T18:02:11Z
MOVE 3 b3 12500
IF b3:b3,c2:d1
END <checksum>
"""

import codecs
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from game.duel.protocol.message import HANDSHAKE, MAX_SEEN, Kind, Message, MessageError
from game.engine import parse_peg, peg_name
from game.engine.conditions import MAX_LINES, MAX_STEPS, ConditionalLine, format_line
from game.engine.names import clean_name, excerpt
from game.i18n import _

VERSION = 1
MAX_SIZE = 8192
MAX_MILLIS = 999_999_999

END_LINE = re.compile(rb"^END(?:[ \t]+([^\n]*))?\r*\n", re.IGNORECASE | re.MULTILINE)
# An editor may drop the last line end; all eight digits still show that nothing is missing.
_BARE_END = re.compile(rb"^END[ \t]+([0-9A-F]{8}[^\n]*)\Z", re.IGNORECASE | re.MULTILINE)
_ID = "[0-9A-F]{8}"
_STEP = r"(\*|[a-d][1-4]):[a-d][1-4]"


def stamp(moment: datetime) -> str:
    """Years run from 2000 to 2999, which every system can show, however wrong a clock is."""
    moment = moment.astimezone(UTC)
    if not 2000 <= moment.year <= 2999:
        moment = datetime(2000, 1, 1, tzinfo=UTC)
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"


def encode(message: Message) -> bytes:
    key = f"{message.sender}-{message.game}-{message.number:03}"
    lines = [f"FOURFALL {VERSION} {key} {message.at}", *_body(message)]
    data = "".join(f"{line}\n" for line in lines).encode()
    return data + b"END %08X\n" % zlib.crc32(data)


def _body(message: Message) -> list[str]:
    """The lines between the first and the last."""
    kind = message.kind
    if kind is Kind.HELLO:
        return [kind, f"NAME {message.name}", *(f"SEEN {other}" for other in message.seen)]
    if kind in HANDSHAKE:
        return [f"{kind} {message.partner}"]
    if kind is Kind.MOVE:
        move = f"{kind} {message.balls} {peg_name(message.peg)} {message.millis}"
        return [move, *(f"IF {format_line(line)}" for line in message.lines)]
    if kind in (Kind.RESIGN, Kind.ABORT):
        return [f"{kind} {message.balls}"]
    return [kind]


def decode(data: bytes) -> Message | None:
    """The message, or None if it is still arriving. Raises MessageError."""
    if len(data) > MAX_SIZE:
        raise MessageError(_("a message may have at most 8192 bytes"), 1)
    if b"\n" not in data and b"\rEND" in data:
        raise MessageError(_("lines must end in LF or CRLF"), 1)
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r", b"")
    if b"\0" in data:
        raise MessageError(_("this is not UTF-8 text"), data.count(b"\n", 0, data.find(0)) + 1)
    if b"\n" in data:
        # Before all else, because another version may end or sum up its messages differently.
        _check_version(_Fields(data.partition(b"\n")[0].decode(errors="replace"), 1))
    end = END_LINE.search(data) or _BARE_END.search(data)
    if end is None:
        return None
    data = data[: end.start()]
    if (end[1] or b"").upper().split()[:1] != [b"%08X" % zlib.crc32(data)]:
        raise MessageError(_("the checksum is wrong"), data.count(b"\n") + 1)
    try:
        lines = data.decode().split("\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MessageError(_("this is not UTF-8 text"), line) from None
    return _parse([_Fields(text, number) for number, text in enumerate(lines, 1)])


class _Fields:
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


def _check_version(head: _Fields) -> None:
    if head.keyword != "FOURFALL":
        raise MessageError(_("this is not a Fourfall message"), 1)
    version = int(head.take(r"[1-9]\d{0,8}"))
    if version != VERSION:
        reason = _("protocol version {version} needs a newer Fourfall")
        raise MessageError(reason.format(version=version), 1)


def _parse(lines: list[_Fields]) -> Message:
    if len(lines) < 2:
        raise MessageError(_("this is not a Fourfall message"), 1)
    head, verb, *rest = lines
    head.take(r"\d+")
    sender, game, number = head.take(_ID + r"-\d{1,3}-\d{3}").split("-")
    at = head.take(r"2\d\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ")
    try:
        datetime.fromisoformat(at)
    except ValueError:
        raise head.refusal(at) from None
    if verb.keyword not in Kind.__members__:
        raise verb.refusal(verb.keyword)
    return _with_fields(Message(sender, int(game), int(number), at, Kind(verb.keyword)), verb, rest)


def _with_fields(message: Message, verb: _Fields, rest: list[_Fields]) -> Message:
    if message.kind is Kind.HELLO:
        names = [clean_name(line.rest()) for line in _lines_of("NAME", rest, 1)]
        seen = tuple(line.take(_ID) for line in _lines_of("SEEN", rest, MAX_SEEN))
        return replace(message, name="".join(names) or message.sender, seen=seen)
    if message.kind in HANDSHAKE:
        return replace(message, partner=verb.take(_ID))
    if message.kind is Kind.MOVE:
        return replace(
            message,
            balls=int(verb.take(r"\d\d?")),
            peg=parse_peg(verb.take("[a-d][1-4]")),
            millis=int(verb.take(r"\d{1,9}")),
            lines=tuple(map(_conditional_line, _lines_of("IF", rest, MAX_LINES))),
        )
    if message.kind in (Kind.RESIGN, Kind.ABORT):
        return replace(message, balls=int(verb.take(r"\d\d?")))
    return message


def _lines_of(keyword: str, lines: list[_Fields], limit: int) -> list[_Fields]:
    found = [line for line in lines if line.keyword == keyword]
    if len(found) > limit:
        reason = _("too many {keyword} lines; the limit is {limit}")
        raise MessageError(reason.format(keyword=keyword, limit=limit), found[limit].number)
    return found


def _conditional_line(fields: _Fields) -> ConditionalLine:
    text = fields.take(f"{_STEP}(,{_STEP}){{0,{MAX_STEPS - 1}}}")
    return tuple(None if word == "*" else parse_peg(word) for word in re.split("[:,]", text))
