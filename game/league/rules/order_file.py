"""Order files, as the game writes them and as people type them."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.engine import peg_name
from game.engine.conditions import format_line
from game.engine.names import excerpt
from game.errors import InputError
from game.league.rules import mail
from game.league.rules.order_line import OMITTED, hides_order, is_keyed_order, keyword_of, text_line
from game.league.rules.order_text import parse_orders, public_lines
from game.league.rules.orders import BadFile, Deed, Join, Move, Order, Reason, Recall, Resign, Win
from game.sharing.envelope import checksum, seal

HEAD = "FOURFALL LEAGUE 1"
MAX_SIZE = 1_000_000
MAX_MAIL_SIZE = 50_000_000  # A mail's attachments count too.
MAX_LINES = 2000
MAX_BLOCKS = 50

_HEAD = re.compile(r"\s*FOURFALL\s+LEAGUE\s+([0-9]+)\b", re.IGNORECASE)
_END = re.compile(r"\s*END\b(?:\s+([0-9A-F]{8})\b)?", re.IGNORECASE)
_MAX_MAIL_LINES = 1_000_000
_WORDS_KEPT = 200  # A case of plain words has so many of the letter's lines.


class OrderFile(NamedTuple):
    """A file as it was read. A letter is one that holds more than a block of orders."""

    name: str
    digest: str  # The file is known by this, whatever its name, encoding and line ends.
    orders: tuple[Order, ...]
    letter: bytes = b""  # This is the whole file, if it is a letter.
    public: dict[int, str] = {}  # noqa: RUF012 (This may be published of a letter's lines.)
    is_unfinished: bool = False  # It may still be arriving.
    stays: bool = False  # It stays in the folder, to be mended there, until the master rules.

    @property
    def fault(self) -> Order | None:
        """The case that stands for the file, if none of its orders can be used as it is."""
        is_bad = all(isinstance(it.deed, BadFile) for it in self.orders)
        return next(iter(self.orders), None) if is_bad else None


class _Block(NamedTuple):
    """The lines from a head to its END, or orders that stand outside of any such."""

    body: list[tuple[int, str]]
    content: bytes = b""  # The checksum is of this.
    fault: Reason | None = None
    is_sealed: bool = False
    size: int = 0  # This counts its lines that are not empty, the head and the END too.


def read(name: str, data: bytes, handed_in: bool = False) -> OrderFile:
    """Read a file's orders. Whatever is wrong comes back as orders that are set aside."""
    limit = MAX_MAIL_SIZE if mail.is_mail(data) else MAX_SIZE
    if len(data) > limit or data.count(b"\n") > _MAX_MAIL_LINES:
        return bad_file(name, data, Reason.TOO_LARGE, handed_in)
    try:
        texts = [mail.lines_of(it) for it in mail.split(data)]
    except InputError:
        return bad_file(name, data, Reason.NOT_TEXT, handed_in)
    return read_texts(name, data, texts, handed_in)


def read_texts(
    name: str, data: bytes, texts: list[list[str]], handed_in: bool = False
) -> OrderFile:
    """Read a file from its decoded lines. A mailbox has a text for each of its mails."""
    lines = [line for text in texts for line in text]
    if sum(map(len, lines)) > MAX_SIZE or (blocks := _all_blocks(texts)) is None:
        return bad_file(name, data, Reason.TOO_LARGE, handed_in)
    filled = [it for it in lines if it.strip()]
    if is_begun := HEAD.startswith(" ".join(filled).upper()):
        blocks = [blocks[0]._replace(fault=Reason.NO_END)]
    first = blocks[0]
    is_sound = len(blocks) == 1 and not first.fault
    digest = _digest(first.content if is_sound else b"bad " + data)
    public = {} if is_begun else _public(it for it in blocks if it.fault is not Reason.IN_WORDS)
    is_bare = first.size == len(filled) and OMITTED not in public.values()
    is_letter = handed_in or not (is_begun or (is_bare and first.fault is not Reason.QUOTED))
    title = letter_name(digest) if is_letter else shown(name)
    orders = tuple(order for block in blocks for order in _orders(title, digest, block))
    is_signed = handed_in or any(line.strip() == "--" for line in lines)
    is_unfinished = blocks[-1].fault in (Reason.NO_END, Reason.IN_WORDS) and not is_signed
    stays = bool(first.fault) and not is_letter
    return OrderFile(name, digest, orders, data * is_letter, public, is_unfinished, stays)


def _public(blocks: Iterable[_Block]) -> dict[int, str]:
    return {number: text for it in blocks for number, text in public_lines(it.body).items()}


def _orders(file: str, digest: str, block: _Block) -> list[Order]:
    orders = parse_orders(file, block.body, typed=not block.is_sealed)
    if not block.fault:
        return orders
    text = tuple(text_line(*line) for line in block.body)
    author = next((it.player for it in orders if it.player), "")
    line = text[-1 if block.fault is Reason.NO_END else 0].number if text else 1
    return [Order(file, line, text, author, BadFile(digest), hold=block.fault)]


def _all_blocks(texts: Sequence[list[str]]) -> list[_Block] | None:
    """Find the blocks of each text. A text that has none is one of plain words."""
    blocks: list[_Block] = []
    above = 0
    for lines in texts:
        if (own := _blocks(lines)) is None or len(texts) > MAX_BLOCKS:
            return None
        filled = [(number, it) for number, it in enumerate(lines, 1) if it.strip()]
        for block in own or [_Block(filled[:_WORDS_KEPT], fault=Reason.IN_WORDS)]:
            fault = block.fault or (
                Reason.SEVERAL if len(texts) > 1 and not block.is_sealed else None
            )
            body = [(number + above, it) for number, it in block.body]
            blocks.append(block._replace(body=body, fault=fault))
        above += len(lines)
    return blocks


def _blocks(marked: Sequence[str]) -> list[_Block] | None:
    """Find the blocks that hold any order. There are none past the limits."""
    lines = mail.unquoted(marked)
    heads = [at for at, line in enumerate(lines) if _HEAD.match(line)]
    if len(heads) > MAX_BLOCKS:
        return None
    blocks, outside = [], dict(enumerate(lines, 1))
    room, is_quoted = MAX_LINES, False
    for above, (start, limit) in zip([0, *heads], pairwise([*heads, len(lines)]), strict=False):
        block, stop = _block(lines, start, limit)
        if (room := room - len(block.body)) < 0:
            return None
        is_quoted = is_quoted or mail.introduces_quote(marked[above:start])
        is_marked = marked[start:stop] != lines[start:stop]
        is_trusted = block.is_sealed and len(heads) == 1
        if is_marked or (is_quoted and not is_trusted):
            block = block._replace(fault=Reason.QUOTED)
        is_begun = len(heads) == 1 and not block.body and block.fault is Reason.NO_END
        is_begun = is_begun and _HEAD.fullmatch(lines[start].rstrip()) is not None
        if block.is_sealed or block.fault is Reason.NEWER or is_begun or _has_orders(block):
            blocks.append(block)
            for number in range(start + 1, stop + 1):
                del outside[number]
            # A mail may have joined an order to the head or the END.
            frame = (
                at for at in (start, stop - 1) if _HEAD.match(lines[at]) or _END.match(lines[at])
            )
            outside |= {at + 1: lines[at] for at in frame if hides_order(lines[at])}
    if len(blocks) > 1:
        blocks = [
            it if it.fault or it.is_sealed else it._replace(fault=Reason.SEVERAL) for it in blocks
        ]
    strays = [*_strays(dict(sorted(outside.items())), blocks)]
    return None if any(len(it.body) > MAX_LINES for it in strays) else blocks + strays


def _block(lines: Sequence[str], start: int, limit: int) -> tuple[_Block, int]:
    """Read the block that has its head at `start`, and say where it stops."""
    ends = [(at, end) for at in range(start, limit) if (end := _END.match(lines[at]))]
    # A mail may wrap a remark so that a line is "end of the week". The plainest END counts.
    at, end = min(
        ends,
        key=lambda it: (not it[1][1] and "END" not in it[1][0], len(lines[it[0]].split()) > 2),
        default=(_open_end(lines, start, limit), None),
    )
    body = [(n, it) for n, it in enumerate(lines[start + 1 : at], start + 2) if it.strip()]
    content = "".join(f"{line}\n" for line in lines[start:at]).encode(errors="replace")
    size, fault = len(body) + 1 + bool(end), None
    is_sealed = bool(end and end[1] and end[1].upper() == checksum(content))
    if (head := _HEAD.match(lines[start])) and head[1] != "1":
        body, fault = [], Reason.NEWER
    elif not end:
        fault = Reason.NO_END
        if body and body[-1][0] == len(lines) and re.fullmatch("[A-Z]{1,6}", body[-1][1]):
            body.pop()  # The file has been cut off in the middle of a keyword.
    elif end[1] and not is_sealed:
        fault = Reason.CHECKSUM
    return _Block(body, content, fault, is_sealed, size), at + bool(end)


def _open_end(lines: Sequence[str], start: int, limit: int) -> int:
    """Find where a block without END stops: after its last order's paragraph."""
    first = next((at for at in range(start + 1, limit) if lines[at].strip()), start)
    last = max((at for at in range(first, limit) if is_keyed_order(lines[at])), default=first)
    return next((at for at in range(last, limit) if not lines[at].strip("-_ \t")), limit)


def _has_orders(block: _Block) -> bool:
    """Tell a block from a heading that reads like a head, and from an unfilled form."""
    if block.fault is Reason.NO_END:
        return bool(set(public_lines(block.body).values()) - {OMITTED})
    return bool(parse_orders("", block.body, typed=True))


def _strays(outside: dict[int, str], blocks: Sequence[_Block]) -> Iterator[_Block]:
    """Yield the orders that stand under no head as one block, if there are any."""

    def is_order(line: str) -> bool:
        return is_keyed_order(line) or (hides_order(line) if blocks else line.startswith("JOIN "))

    if keyed := [number for number, it in outside.items() if is_order(it)]:
        lines = [(number, it) for number, it in outside.items() if it.strip()]
        starts = (n for n, it in lines if n < keyed[0] and re.match("(?i) *(PLAYER|WHEN) ", it))
        first = next(starts, keyed[0])
        gaps = (n for n, it in outside.items() if n > keyed[-1] and (_END.match(it) or not it))
        stop = next(gaps, max(outside) + 1)
        body = [line for line in lines if first <= line[0] < stop]
        players = [it for block in blocks for it in block.body if keyword_of(it[1]) == "PLAYER"]
        if len(players) == 1 and players[0][0] < first == keyed[0]:
            body.insert(0, players[0])  # A postscript is its block's author's.
        fault = Reason.OUTSIDE if blocks else Reason.NO_HEAD
        yield _Block(body, fault=fault, size=len(body) + bool(outside.get(stop)))


def bad_file(name: str, data: bytes, reason: Reason, handed_in: bool = False) -> OrderFile:
    """Make the case for a file that has no lines to show. It may be private, like a letter."""
    digest, is_letter = _digest(b"bad " + data), reason is not Reason.UNREADABLE
    title = letter_name(digest) if is_letter else shown(name)
    order = Order(title, 1, (), deed=BadFile(digest), hold=reason)
    return OrderFile(name, digest, (order,), data * is_letter, stays=not handed_in)


def letter_name(digest: str) -> str:
    """Make a letter's published name. Its own may be the subject of a mail."""
    return f"mail-{digest[:8]}.txt"


def is_letter_name(name: str) -> bool:
    return bool(re.fullmatch(r"mail-[0-9A-F]{8}\.txt", name))


def shown(name: str) -> str:
    return excerpt(name, 100)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16].upper()


def own_name(digest: str) -> str:
    """Name a file of the game's own. The name fits DOS 8.3, and is never that of a duel's file."""
    return f"L{digest[:7]}.TXT"


def is_own_name(name: str) -> bool:
    return bool(re.fullmatch(r"L[0-9A-F]{7}\.TXT", name))


def write(player: str, deeds: Iterable[Deed], note: str = "") -> bytes:
    """Write orders with a checksum. A new `note` makes the same orders a new file."""
    lines = [HEAD, *([f"PLAYER {player}"] if player else [])]
    for deed in deeds:
        lines += _lines(deed)
    return seal([*lines, f"# {note}"] if note else lines)


def _lines(deed: Deed) -> list[str]:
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
        case Recall():
            return ["RECALL"]
        case Win():
            return [f"WIN {deed.rung} {deed.millis} {_pegs(deed.moves)}"]


def _pegs(pegs: Iterable[int | None]) -> str:
    return ",".join("*" if peg is None else peg_name(peg) for peg in pegs)
