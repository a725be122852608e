"""Scores from another highscores.json, from a typed list, or from another program.

Every line of a file is read, or named as left out, or the whole file is refused with the cause.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from game.engine.names import name_key
from game.errors import InputError
from game.files.fields import check_format
from game.files.schema import MAX_DOCUMENT_SIZE
from game.files.text import read_text, reading
from game.highscore.file import HIGHSCORES
from game.highscore.importing.findings import LeftOut, Result
from game.highscore.importing.foreign_json import parse_json, read_json
from game.highscore.importing.typed import read_typed
from game.highscore.lists import Entry, Lists
from game.i18n import _

MAX_TEXT_LENGTH = 1_000_000

_JSON = re.compile(r'\s*(\{|\[\s*[\[{"])')
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in what a terminal game printed


class Incoming(NamedTuple):
    lists: Lists
    typed: bool  # so its entries have neither games nor ids of their own
    rows: tuple[Entry, ...] = ()  # in the file's order
    left_out: tuple[LeftOut, ...] = ()

    def into(self, own: Lists) -> Lists:
        if not self.typed:
            return own.merged(self.lists)
        # A typed row is known if the lists hold that name and score already, as often as the
        # file does; so even a printout of our own lists adds nothing.
        known = Counter((entry.player, entry.score) for entry in own.entries())
        new = []
        for entry in self.lists.eternal:
            known[entry.player, entry.score] -= 1
            if known[entry.player, entry.score] < 0:
                new.append(entry)
        return own.adding(*new)


def read_import(path: Path) -> Incoming:
    with reading(path):
        return parse_import(read_text(path, MAX_DOCUMENT_SIZE))


def parse_import(text: str) -> Incoming:
    data = parse_json(text) if _JSON.match(text) else None
    if isinstance(data, dict) and data.keys() & {"format", "eternal"}:
        # What `scores --json` prints has no format number, and is welcome too.
        record = {"format": HIGHSCORES.format} | data
        check_format(record, HIGHSCORES.format)
        lists = HIGHSCORES.load(record)
        return Incoming(lists, typed=False, rows=tuple(lists.entries()))
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(_("a typed list may have at most 1,000,000 characters"))
    found = list(read_typed(_COLOUR.sub("", text)) if data is None else read_json(data))
    rows = tuple(_entries(it for it in found if isinstance(it, Result)))
    left_out = tuple(it for it in found if isinstance(it, LeftOut))
    if not rows and not any(it.is_free_place for it in left_out):
        raise InputError(_("there is no row with a name and points, such as: HEINZ 678"))
    return Incoming(Lists(rows), True, rows, tuple(sorted(left_out, key=lambda it: it.line)))


def _entries(results: Iterable[Result]) -> Iterator[Entry]:
    """With ids that come out the same on every machine, so that merging those adds nothing."""
    seen: Counter[str] = Counter()
    for _line, name, points in results:
        result = f"{name_key(name)}\n{points}"
        seen[result] += 1
        digest = hashlib.sha256(f"{result}\n{seen[result]}".encode()).hexdigest()
        yield Entry(f"typed-{digest[:16]}", name, points)
