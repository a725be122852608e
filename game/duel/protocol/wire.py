"""Messages as bytes, the same in a file and in a pipe.

FOURFALL 1 9C41E07A-1-004 2031-05-17T18:02:11Z
MOVE 3 b3 12500
IF b3:b3,c2:d1
END <checksum>
"""

import re
from dataclasses import replace
from datetime import UTC, datetime

from game.duel.protocol.message import HANDSHAKE, MAX_SEEN, MAX_TEXT, Kind, Message
from game.engine import parse_peg, peg_name
from game.engine.conditions import MAX_LINES, MAX_STEPS, ConditionalLine, format_line
from game.engine.names import clean_name, tidy_name
from game.i18n import _
from game.sharing.envelope import Fields, MessageError, seal, unseal

VERSION = 1
MAX_SIZE = 8192
MAX_MILLIS = 999_999_999

_ID = "[0-9A-F]{8}"
_STEP = r"(\*|[a-d][1-4]):[a-d][1-4]"


def stamp(moment: datetime) -> str:
    """Format a time. Its year is kept within 2000 to 2999, which every system can show."""
    moment = moment.astimezone(UTC)
    if not 2000 <= moment.year <= 2999:
        moment = datetime(2000, 1, 1, tzinfo=UTC)
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"


def encode(message: Message) -> bytes:
    key = f"{message.sender}-{message.game}-{message.number:03}"
    head = f"FOURFALL {VERSION} {key} {message.at}"
    return seal([head, *_body(message), *_optional("SIGNED", message.signature)])


def _body(message: Message) -> list[str]:
    """The lines between the first and the last."""
    kind = message.kind
    if kind is Kind.HELLO:
        seen = (f"SEEN {other}" for other in message.seen)
        return [kind, f"NAME {message.name}", *_optional("FOR", message.invited), *seen]
    if kind in HANDSHAKE:
        return [f"{kind} {message.partner}"]
    if kind is Kind.MOVE:
        move = f"{kind} {message.balls} {peg_name(message.peg)} {message.millis}"
        lines = (f"IF {format_line(line)}" for line in message.lines)
        return [move, *lines, *_optional("SAY", message.text)]
    if kind in (Kind.RESIGN, Kind.ABORT):
        return [f"{kind} {message.balls}"]
    return [kind, *_optional("SAY", message.text)]


def _optional(keyword: str, text: str) -> list[str]:
    return [f"{keyword} {text}"] if text else []


def clean_text(text: str) -> str:
    """A player's message as it is sent and shown: plain text on one line, and short."""
    return tidy_name(tidy_name(text)[:MAX_TEXT])


def decode(data: bytes) -> Message | None:
    """The message, or None if it is still arriving. Raises MessageError."""
    if len(data) > MAX_SIZE:
        raise MessageError(_("a message may have at most 8192 bytes"), 1)
    lines = unseal(data, _check_version)
    return None if lines is None else _parse(lines)


def _check_version(head: Fields) -> None:
    if head.keyword != "FOURFALL":
        raise MessageError(_("this is not a Fourfall message"), 1)
    version = int(head.take(r"[1-9]\d{0,8}"))
    if version != VERSION:
        reason = _("protocol version {version} needs a newer Fourfall")
        raise MessageError(reason.format(version=version), 1)


def _parse(lines: list[Fields]) -> Message:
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
    message = Message(sender, int(game), int(number), at, Kind(verb.keyword))
    if re.fullmatch("[0-9a-f]{32}", signature := _first("SIGNED", rest)):
        message = replace(message, signature=signature)
    return _with_fields(message, verb, rest)


def _with_fields(message: Message, verb: Fields, rest: list[Fields]) -> Message:
    if message.kind is Kind.HELLO:
        names = [clean_name(line.rest()) for line in _lines_of("NAME", rest, 1)]
        seen = tuple(line.take(_ID) for line in _lines_of("SEEN", rest, MAX_SEEN))
        return replace(
            message,
            name="".join(names) or message.sender,
            seen=seen,
            invited=clean_name(_first("FOR", rest)),
        )
    if message.kind in HANDSHAKE:
        return replace(message, partner=verb.take(_ID))
    if message.kind is Kind.MOVE:
        return replace(
            message,
            balls=int(verb.take(r"\d\d?")),
            peg=parse_peg(verb.take("[a-d][1-4]")),
            millis=int(verb.take(r"\d{1,9}")),
            lines=tuple(map(_conditional_line, _lines_of("IF", rest, MAX_LINES))),
            text=clean_text(_first("SAY", rest)),
        )
    if message.kind in (Kind.RESIGN, Kind.ABORT):
        return replace(message, balls=int(verb.take(r"\d\d?")))
    if message.kind is Kind.BACK:
        return replace(message, text=clean_text(_first("SAY", rest)))
    return message


def _first(keyword: str, lines: list[Fields]) -> str:
    """Read the first line with this keyword. Further ones are ignored, like unknown lines."""
    return next((line.rest() for line in lines if line.keyword == keyword), "")


def _lines_of(keyword: str, lines: list[Fields], limit: int) -> list[Fields]:
    found = [line for line in lines if line.keyword == keyword]
    if len(found) > limit:
        reason = _("too many {keyword} lines; the limit is {limit}")
        raise MessageError(reason.format(keyword=keyword, limit=limit), found[limit].number)
    return found


def _conditional_line(fields: Fields) -> ConditionalLine:
    text = fields.take(f"{_STEP}(,{_STEP}){{0,{MAX_STEPS - 1}}}")
    return tuple(None if word == "*" else parse_peg(word) for word in re.split("[:,]", text))
