"""Scores from another highscores.json, from a typed list, or from another program.

Every line of a file is a result, is named as left out, or is doubtful and waits for the player.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from game.engine.names import name_key
from game.errors import InputError
from game.files.documents import FORMAT, MAX_DOCUMENT_SIZE
from game.files.fields import check_format, parse_record
from game.files.text import decode, decode_own, read_limited, reading
from game.highscore.file import load_lists
from game.highscore.importing.findings import Finding
from game.highscore.importing.foreign_json import parse_json, read_json
from game.highscore.importing.typed import read_typed
from game.highscore.lists import Entry, Lists
from game.i18n import _

MAX_TEXT_LENGTH = 1_000_000
_MAX_NAMED = 20

_JSON = re.compile(r'\s*(\{|\[\s*[\[{"])')
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in what a terminal game printed


class Incoming(NamedTuple):
    lists: Lists
    typed: bool  # so its entries have neither games nor ids of their own
    rows: tuple[Entry, ...] = ()  # in the file's order
    lines: tuple[Finding, ...] = ()  # of a typed list

    @property
    def left_out(self) -> list[Finding]:
        return [line for line in self.lines if line.points is None]

    def taking(self, lines: Collection[Finding]) -> "Incoming":
        """The typed list with just these lines as its results."""
        rows = tuple(_entries(line for line in self.lines if line in lines))
        return self._replace(lists=Lists(rows), rows=rows)

    def settled(self, *, take_all: bool) -> "Incoming":
        """Takes the doubtful rows as results, or raises InputError that names them."""
        doubtful = [line for line in self.lines if line.is_doubtful]
        if take_all:  # A line with digits that cannot be read may still be somebody's result.
            doubtful = [it for it in doubtful if it.points is None and re.search(r"\d", it.text)]
        if not doubtful:
            return self.taking({*self.lines}) if self.typed else self
        named = [*map(str, doubtful[:_MAX_NAMED]), *["…"] * (len(doubtful) > _MAX_NAMED)]
        if any(line.points is not None for line in doubtful):
            named.append(_("Put # before a line to leave it out, or take all rows with --all."))
        elif not doubtful[0].is_entry:
            named.append(_("Correct the line, or put # before it to leave it out."))
        raise InputError("\n".join(named))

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


def read_import(path: Path, *, take_all: bool = False) -> Incoming:
    """The scores in a file. Doubtful lines stop it, unless `take_all` makes them results."""
    incoming = preview_import(path)
    with reading(path):
        return incoming.settled(take_all=take_all)


def preview_import(path: Path) -> Incoming:
    """The sure results in a file, with all its lines for the player to choose from."""
    with reading(path):
        data = read_limited(path, MAX_DOCUMENT_SIZE)
        may_be_typed = len(data) <= 4 * MAX_TEXT_LENGTH
        return parse_import(decode(data) if may_be_typed else decode_own(data))


def parse_import(text: str) -> Incoming:
    # Only our own files may be large, and they are one object.
    if len(text) <= MAX_TEXT_LENGTH:
        data = parse_json(text) if _JSON.match(text) else None
    else:
        data = parse_record(text) if re.match(r"\s*\{", text) else None
    if isinstance(data, dict) and data.keys() & {"format", "eternal"}:
        # What `scores --json` prints has no format number, and is welcome too.
        record = {"format": FORMAT} | data
        check_format(record, FORMAT)
        lists = load_lists(record)
        return Incoming(lists, typed=False, rows=tuple(lists.entries()))
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(_("a typed list may have at most 1,000,000 characters"))
    lines = tuple(read_typed(_COLOUR.sub("", text)) if data is None else read_json(data))
    if not any(line.name for line in lines):
        faults = (str(line) for line in lines if line.is_doubtful)
        raise InputError(
            next(faults, _("there is no row with a name and points, such as: HEINZ 678"))
        )
    return Incoming(Lists(), True, (), lines).taking({line for line in lines if not line.reason})


def _entries(lines: Iterable[Finding]) -> Iterator[Entry]:
    """Makes entries whose ids come out the same on every machine, so that none is merged twice."""
    seen: Counter[str] = Counter()
    for name, points in ((it.name, it.points) for it in lines if it.points is not None):
        result = f"{name_key(name)}\n{points}"
        seen[result] += 1
        digest = hashlib.sha256(f"{result}\n{seen[result]}".encode()).hexdigest()
        yield Entry(f"typed-{digest[:16]}", name, points)
