"""Bringing in scores from another highscores.json, or from a typed list."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from game.engine.names import name_key
from game.highscore.file import HIGHSCORES
from game.highscore.lists import Entry, Lists
from game.highscore.typed import parse_typed_list
from game.storage.document import MAX_DOCUMENT_SIZE
from game.storage.fields import check_format, parse_record
from game.storage.text import read_text, reading


class Incoming(NamedTuple):
    lists: Lists
    typed: bool

    def into(self, own: Lists) -> Lists:
        if not self.typed:
            return own.merged(self.lists)
        # A typed row has no id of its own. It is known if the lists hold that name and score
        # already, as often as the file does; so even a printout of our own lists adds nothing.
        known = Counter((entry.player, entry.score) for entry in own.entries())
        new = []
        for entry in self.lists.eternal:
            known[entry.player, entry.score] -= 1
            if known[entry.player, entry.score] < 0:
                new.append(entry)
        return own.adding(*new)


def read_import(path: Path) -> Incoming:
    with reading(path):
        text = read_text(path, MAX_DOCUMENT_SIZE)
        if not text.lstrip().startswith("{"):
            return Incoming(Lists(tuple(_entries(parse_typed_list(text)))), typed=True)
        # What `scores --json` prints has no format number, and is welcome too.
        record = {"format": HIGHSCORES.format} | parse_record(text)
        check_format(record, HIGHSCORES.format)
        return Incoming(HIGHSCORES.load(record).settled(), typed=False)


def _entries(rows: Iterable[tuple[str, int]]) -> Iterable[Entry]:
    """With ids that come out the same on every machine, so that merging those adds nothing."""
    seen: Counter[str] = Counter()
    for name, points in rows:
        result = f"{name_key(name)}\n{points}"
        seen[result] += 1
        digest = hashlib.sha256(f"{result}\n{seen[result]}".encode()).hexdigest()
        yield Entry(f"typed-{digest[:16]}", name, points)
