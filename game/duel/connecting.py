"""From what a player asks for to a connection: a new duel, or the open one that is meant."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.duel.connection import Connection
from game.duel.directory import Directory
from game.duel.open_duels import claim_in
from game.duel.record import DuelRecord, Saved
from game.duel.transports.fifos import HAS_PIPES
from game.duel.transports.folder import Folder
from game.duel.transports.pipes import Pipes
from game.errors import InputError
from game.i18n import _
from game.storage.folder import DataFolder
from game.storage.games import new_key


class Wish(NamedTuple):
    folder: Path
    name: str
    is_named: bool  # if not, `name` is a default, and an open duel under any name will do
    opponent: str | None  # the program that plays this side
    pipes: bool
    delete: bool
    timeout: float | None
    key: str | None  # of the open duel to go on with
    new: bool  # leave the open duels alone


def connect(
    data: DataFolder, wish: Wish, now: Callable[[], str], clock: Callable[[], float]
) -> Connection:
    """Raises InputError."""
    folder = wish.folder.absolute()
    if wish.pipes and not HAS_PIPES:
        raise InputError(_("this system has no named pipes"))
    if re.search("[\0\ud800-\udfff]", str(folder)):
        raise InputError(_("the name of the folder is not valid text"))
    if wish.pipes:
        saved = Saved(new_key(), folder, wish.name, wish.opponent)
        return Connection(data, saved, None, Pipes(folder), now, clock, wish.timeout)
    record = _claim(data, folder, wish) or DuelRecord.create(data, folder, wish.name)
    saved, opponent, delete = record.saved, wish.opponent, wish.delete
    if saved.is_bound:
        # A side that a program has played stays a program's, so that it never scores.
        opponent, delete = opponent or saved.opponent, delete or saved.delete
    record.keep_options(opponent, delete)
    saved.name = wish.name
    return Connection(data, saved, record, Folder(Directory(folder)), now, clock, wish.timeout)


def _claim(data: DataFolder, folder: Path, wish: Wish) -> DuelRecord | None:
    if wish.new:
        return None
    if wish.key is None:
        return claim_in(data, folder, wish.name if wish.is_named else None, wish.opponent)
    if record := DuelRecord.claim(data, wish.key):
        return record
    raise InputError(_("another copy of the game has this duel open"))
