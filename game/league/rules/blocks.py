"""Finding the blocks of orders in a file's text, and what is doubtful about each as a whole."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.league.rules import mail, postscripts
from game.league.rules.order_line import OMITTED, hides_order, is_keyed_order, keyword_of
from game.league.rules.order_text import parse_orders, public_lines
from game.league.rules.orders import Reason
from game.sharing.envelope import checksum

MAX_LINES = 2000
MAX_BLOCKS = 50

_HEAD = re.compile(r"\s*FOURFALL\s+LEAGUE\s+([0-9]+)\b", re.IGNORECASE)
_END = re.compile(r"\s*END\b(?:\s+([0-9A-F]{8})\b)?", re.IGNORECASE)
_JOIN = re.compile(r"JOIN \S*[a-z]\S*( \S+)?\s*")  # A signature's slogan is longer, or louder.
_CUT_OFF = re.compile(r"[A-Z]{1,6}|IF (\S*[a-d])?")
_WORDS_KEPT = 200  # A case of plain words has so many of the letter's lines.


class Block(NamedTuple):
    """The lines from a head to its END, or orders that stand outside of any such."""

    body: list[tuple[int, str]]
    content: bytes = b""  # The checksum is of this.
    fault: Reason | None = None
    is_sealed: bool = False
    size: int = 0  # This counts its lines that are not empty, the head and the END too.


def blocks_in(texts: Sequence[list[str]]) -> list[Block] | None:
    """Find the blocks of each text. A text that has none is one of plain words."""
    blocks: list[Block] = []
    above = 0
    for lines in texts:
        if (own := _blocks(lines)) is None or len(texts) > MAX_BLOCKS:
            return None
        filled = [(number, it) for number, it in enumerate(lines, 1) if it.strip()]
        for block in own or [Block(filled[:_WORDS_KEPT], fault=Reason.IN_WORDS)]:
            body = [(number + above, it) for number, it in block.body]
            blocks.append(block._replace(body=body))
        above += len(lines)
    return list(map(_one_of_several, blocks)) if len(texts) > 1 else blocks


def _blocks(marked: Sequence[str]) -> list[Block] | None:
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
        is_empty = len(heads) == 1 and block.fault is Reason.NO_END and not block.body
        is_begun = is_empty and _HEAD.fullmatch(lines[start].rstrip())
        if block.is_sealed or block.fault is Reason.NEWER or is_begun or _has_orders(block):
            blocks.append(block)
            # A mail may have joined an order to the head or the END.
            frame = {start + 1, stop} - dict(block.body).keys()
            for number in range(start + 1, stop + 1):
                if not (number in frame and hides_order(outside[number])):
                    del outside[number]
    if len(blocks) > 1:
        blocks = list(map(_one_of_several, blocks))
    strays = [*_strays(outside, blocks)]
    if len(blocks) == 1 and not (blocks[0].fault or blocks[0].is_sealed):
        taken = {number for it in strays for number, _text in it.body}
        words = {number: it for number, it in outside.items() if number not in taken}
        blocks = _with_postscripts(blocks[0], marked, words)
    return None if any(len(it.body) > MAX_LINES for it in strays) else blocks + strays


def _with_postscripts(block: Block, marked: Sequence[str], outside: dict[int, str]) -> list[Block]:
    """Doubt a typed block that its letter corrects. A resignation in words is a case of its own."""
    if postscripts.second_thought(marked, block.body):
        block = block._replace(fault=Reason.POSTSCRIPT)
    keywords = [keyword_of(text) for _number, text in block.body]
    if "RESIGN" in keywords or not (number := postscripts.resignation(marked, outside)):
        return [block]
    author = [block.body[keywords.index("PLAYER")]] if keywords.count("PLAYER") == 1 else []
    return [block, Block([*author, (number, outside[number])], fault=Reason.STRAY_LINE)]


def _one_of_several(block: Block) -> Block:
    return block if block.fault or block.is_sealed else block._replace(fault=Reason.SEVERAL)


def _block(lines: Sequence[str], start: int, limit: int) -> tuple[Block, int]:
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
        if body and body[-1][0] == len(lines) and _CUT_OFF.fullmatch(body[-1][1]):
            body.pop()  # The file has been cut off in the middle of a keyword or a peg.
    elif end[1] and not is_sealed:
        fault = Reason.CHECKSUM
    return Block(body, content, fault, is_sealed, size), at + bool(end)


def _open_end(lines: Sequence[str], start: int, limit: int) -> int:
    """Find where a block without END stops: after its last order's paragraph."""
    first = next((at for at in range(start + 1, limit) if lines[at].strip()), start)
    last = max((at for at in range(first, limit) if is_keyed_order(lines[at])), default=first)
    return next((at for at in range(last, limit) if not lines[at].strip("-_ \t")), limit)


def _has_orders(block: Block) -> bool:
    """Tell a block from a heading that reads like a head, and from an unfilled form."""
    if block.fault is Reason.NO_END:
        return bool(set(public_lines(block.body).values()) - {OMITTED})
    return bool(parse_orders("", block.body, typed=True))


def _strays(outside: dict[int, str], blocks: Sequence[Block]) -> Iterator[Block]:
    """Yield the orders that stand under no head as one block, if there are any."""

    def is_order(line: str) -> bool:
        is_join = bool(_JOIN.fullmatch(line)) if blocks else line.startswith("JOIN ")
        return is_keyed_order(line) or is_join or (bool(blocks) and hides_order(line))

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
        yield Block(body, fault=fault, size=len(body) + bool(outside.get(stop)))
