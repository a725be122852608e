"""Order files, as the game writes them and as people type them."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.engine import peg_name
from game.engine.conditions import format_line
from game.engine.names import excerpt
from game.errors import InputError
from game.files.text import decode
from game.league.rules.order_text import parse_orders, text_line
from game.league.rules.orders import BadFile, Join, Move, Order, Reason, Resign, Win
from game.sharing.envelope import checksum, is_sealed, seal

HEAD = "FOURFALL LEAGUE 1"
MAX_SIZE = 1_000_000  # with a mail's text around the orders
MAX_LINES = 2000

_HEAD = re.compile(r"\s*FOURFALL\s+LEAGUE\s+([0-9]+)\b", re.IGNORECASE)
_FIRST_ORDER = re.compile(r"\s*(PLAYER|JOIN)\b", re.IGNORECASE)
_END = re.compile(r"\s*END\b(?:\s+([0-9A-F]{8})\b)?", re.IGNORECASE)


class OrderFile(NamedTuple):
    name: str
    digest: str  # what the file is known by, whatever its name, encoding and line ends
    orders: tuple[Order, ...]

    @property
    def fault(self) -> Order | None:
        """Set if the file cannot be used as a whole."""
        return next((it for it in self.orders[:1] if isinstance(it.deed, BadFile)), None)


def read(name: str, data: bytes) -> OrderFile:
    """Never raises: what is wrong comes back as orders that are set aside."""
    if len(data) > MAX_SIZE:
        return bad_file(name, data, Reason.TOO_LARGE)
    try:
        text = data.decode() if is_sealed(data) else decode(data)
    except (InputError, UnicodeDecodeError):
        return bad_file(name, data, Reason.NOT_TEXT)
    lines = re.split(r"\r*\n|\r", text)
    start = _find_head(lines)
    stop = _find_end(lines, start or 0)
    end = _END.match(lines[stop]) if stop < len(lines) else None
    first = 0 if start is None else start + 1
    if stop - first > MAX_LINES:
        return bad_file(name, data, Reason.TOO_LARGE)
    body = [(number, it) for number, it in enumerate(lines[first:stop], first + 1) if it.strip()]
    if start is None and body and not any(it.deed for it in parse_orders(name, body)):
        return bad_file(name, data, Reason.IN_WORDS, body, 0)
    if start is None:
        return bad_file(name, data, Reason.NO_HEAD if end else Reason.NO_END, body, 0)
    if not end:
        return bad_file(name, data, Reason.NO_END, body, -1)
    if (head := _HEAD.match(lines[start])) and head[1] != "1":
        return bad_file(name, data, Reason.NEWER, [(first, lines[start])], 0)
    content = "".join(f"{line}\n" for line in lines[start:stop]).encode(errors="replace")
    if end[1] and end[1].upper() != checksum(content):
        return bad_file(name, data, Reason.CHECKSUM, [*body, (stop + 1, lines[stop])], -1)
    return OrderFile(name, _digest(content), tuple(parse_orders(shown(name), body)))


def _find_head(lines: Sequence[str]) -> int | None:
    """A mail may have a heading that reads like the head; the real one has orders below it."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    heads = [index for index, at in enumerate(filled) if _HEAD.match(lines[at])]
    for index in heads:
        if index + 1 < len(filled) and _FIRST_ORDER.match(lines[filled[index + 1]]):
            return filled[index]
    return filled[heads[0]] if heads else None


def _find_end(lines: Sequence[str], start: int) -> int:
    """A mail may wrap a remark so that a line is `end of the week`. A plainer END goes first."""
    ends: list[int] = []
    for at in range(start, len(lines)):
        if ends and _HEAD.match(lines[at]):
            break
        if end := _END.match(lines[at]):
            if end[1] or "END" in end[0] or not re.search(r"\w", lines[at][end.end() :]):
                return at
            ends.append(at)
    return ends[0] if ends else len(lines)


def bad_file(
    name: str, data: bytes, reason: Reason, body: Sequence[tuple[int, str]] = (), at: int = 0
) -> OrderFile:
    """The fault is in `body[at]`."""
    digest = _digest(b"bad " + data)
    text = tuple(text_line(*line) for line in body)
    line = text[at].number if text else 1
    author = next((it.player for it in parse_orders(name, body) if it.player), "")
    order = Order(shown(name), line, text, author, BadFile(digest), hold=reason)
    return OrderFile(name, digest, (order,))


def shown(name: str) -> str:
    return excerpt(name, 100)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16].upper()


def own_name(digest: str) -> str:
    """DOS 8.3, and never a duel's name, which is all hex digits with a number after the dot."""
    return f"L{digest[:7]}.TXT"


def is_own_name(name: str) -> bool:
    return bool(re.fullmatch(r"L[0-9A-F]{7}\.TXT", name))


def write(player: str, deeds: Iterable[Move | Resign | Join | Win], note: str = "") -> bytes:
    """A new `note` makes the same orders a new file, as is needed after a rejection."""
    lines = [HEAD, *([f"PLAYER {player}"] if player else [])]
    for deed in deeds:
        lines += _lines(deed)
    return seal([*lines, f"# {note}"] if note else lines)


def _lines(deed: Move | Resign | Join | Win) -> list[str]:
    match deed:
        case Move():
            return [
                f"MOVE {deed.game} {deed.ball} {peg_name(deed.peg)}",
                *(f"IF {format_line(line)}" for line in deed.lines),
                *([f"AFTER {_pegs(deed.after)}"] if deed.after else []),
                f"TIME {deed.millis}",
            ]
        case Resign():
            return [f"RESIGN {deed.game}"]
        case Join():
            program = [f"AS {deed.program}"] if deed.program else []
            return [f"JOIN {deed.name}", f"ID {deed.id}", *program]
        case Win():
            return [f"WIN {deed.rung} {deed.millis} {_pegs(deed.moves)}"]


def _pegs(pegs: Iterable[int | None]) -> str:
    return ",".join("*" if peg is None else peg_name(peg) for peg in pegs)
