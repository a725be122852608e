"""Order files, as the game writes them and as people type them."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from game.engine import peg_name
from game.engine.conditions import format_line
from game.engine.names import excerpt
from game.errors import InputError
from game.league.rules import mail
from game.league.rules.blocks import Block, blocks_in
from game.league.rules.order_line import OMITTED, text_line
from game.league.rules.order_text import parse_orders, public_lines
from game.league.rules.orders import BadFile, Deed, Join, Move, Order, Reason, Recall, Resign, Win
from game.sharing.envelope import seal

HEAD = "FOURFALL LEAGUE 1"
MAX_SIZE = 1_000_000
MAX_MAIL_SIZE = 50_000_000  # A mail's attachments count too.
_MAX_MAIL_LINES = 1_000_000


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
    if sum(map(len, lines)) > MAX_SIZE or (blocks := blocks_in(texts)) is None:
        return bad_file(name, data, Reason.TOO_LARGE, handed_in)
    filled = [it for it in lines if it.strip()]
    if is_begun := HEAD.startswith(" ".join(filled).upper()):
        blocks = [blocks[0]._replace(fault=Reason.NO_END)]
    first = blocks[0]
    is_sound = len(blocks) == 1 and not first.fault
    digest = _digest(first.content if is_sound else b"bad " + data)
    public = {} if is_begun else _public(it for it in blocks if it.fault is not Reason.IN_WORDS)
    is_bare = first.size == len(filled) and OMITTED not in public.values()
    is_bare &= first.fault not in (Reason.QUOTED, Reason.POSTSCRIPT)
    is_letter = handed_in or not (is_begun or is_bare)
    title = letter_name(digest) if is_letter else shown(name)
    orders = tuple(order for block in blocks for order in _orders(title, digest, block))
    is_signed = handed_in or any(line.strip() == "--" for line in lines)
    is_unfinished = blocks[-1].fault in (Reason.NO_END, Reason.IN_WORDS) and not is_signed
    stays = bool(first.fault) and not is_letter
    return OrderFile(name, digest, orders, data * is_letter, public, is_unfinished, stays)


def _public(blocks: Iterable[Block]) -> dict[int, str]:
    """A comment or an unfilled line is published as an empty comment, and so stays harmless."""
    return {
        number: text
        for it in blocks
        for number, text in (dict.fromkeys(dict(it.body), "#") | public_lines(it.body)).items()
    }


def _orders(file: str, digest: str, block: Block) -> list[Order]:
    orders = parse_orders(file, block.body, typed=not block.is_sealed)
    if not block.fault:
        return orders
    text = tuple(text_line(*line) for line in block.body)
    author = next((it.player for it in orders if it.player), "")
    is_last = block.fault in (Reason.NO_END, Reason.STRAY_LINE)
    line = text[-1 if is_last else 0].number if text else 1
    return [Order(file, line, text, author, BadFile(digest), hold=block.fault)]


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
