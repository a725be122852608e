"""From what a player asks for to a connection: a new duel, or the open one that is meant."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.duel.connection import Connection
from game.duel.lookout import survey_once
from game.duel.open_duels import describe
from game.duel.record import DuelRecord, Saved, same_folder, unheld
from game.duel.transports.either import Either
from game.engine.names import name_key
from game.errors import InputError
from game.i18n import _
from game.store.folder import DataFolder


class Wish(NamedTuple):
    folder: Path
    name: str
    is_named: bool  # if not, `name` is a default, and an open duel under any name will do
    invited: str  # the only player to play with; empty for anybody
    opponent: str | None  # the program that plays this side
    pipes: bool
    delete: bool
    timeout: float | None
    key: str | None  # of the open duel to go on with
    new: bool  # leave the open duels alone


def connect(
    data: DataFolder, wish: Wish, now: Callable[[], str], clock: Callable[[], float]
) -> Connection:
    """Raises InputError. With a `key`, or for a `new` duel, it never waits for the folder."""
    wish = wish._replace(folder=wish.folder.absolute())
    if re.search("[\0\ud800-\udfff]", str(wish.folder)):
        raise InputError(_("the name of the folder is not valid text"))
    record = _claim(data, wish) or DuelRecord.create(data, wish.folder, wish.name, wish.pipes)
    saved, opponent, delete = record.saved, wish.opponent, wish.delete
    if saved.talk and saved.is_open:
        # A side that a program has played stays a program's, so that it never scores.
        opponent, delete = opponent or saved.opponent, delete or saved.delete
        saved.name, saved.invited = saved.talk.sent[0].name, saved.talk.sent[0].invited
    else:
        saved.name, saved.invited = wish.name, wish.invited
    record.keep_options(opponent, delete)
    has_waited = saved.talk is not None
    transport = Either(
        wish.folder, clock, pipes=wish.pipes and not has_waited, is_resumed=saved.is_open
    )
    return Connection(data, record, transport, now, clock, wish.timeout)


def _claim(data: DataFolder, wish: Wish) -> DuelRecord | None:
    if wish.key is not None:
        if record := DuelRecord.claim(data, wish.key, wish.folder):
            return record
        raise InputError(_("another copy of the game has this duel open"))
    meant = [] if wish.new else _meant(data, wish)
    for saved in meant:
        if record := DuelRecord.claim(data, saved.key, wish.folder):
            if sum(other.is_open for other in meant) > 1:
                data.tell(
                    _("Several duels are open here. --list shows them, and --with picks one.")
                )
            return record
    return None


def _meant(data: DataFolder, wish: Wish) -> list[Saved]:
    """The records that fit the wish, the likeliest first."""
    fitting = [saved for saved in unheld(data) if _fits(saved, wish)]
    here = [saved for saved in fitting if same_folder(saved.folder, wish.folder)]
    if moved := [saved for saved in fitting if saved.is_open and saved not in here]:
        keys = {duel.key for duel in survey_once(data, wish.folder).duels}
        here += [saved for saved in moved if saved.key in keys]
    return sorted(
        here,
        key=lambda it: (
            bool(it.talk and it.talk.is_closed),
            not it.is_open,
            it.opponent != wish.opponent,
        ),
    )


def _fits(saved: Saved, wish: Wish) -> bool:
    """Not somebody else's duel; nor, for a program, a human's series with no game running."""
    duel = describe(saved)
    if duel is None:
        return not wish.pipes
    is_resting = saved.opponent is None and duel.my_turn is None
    if (wish.opponent and is_resting) or (wish.pipes and not (saved.pipes or wish.invited)):
        return False
    is_own = not wish.is_named or name_key(wish.name) == name_key(duel.name)
    return is_own and (not wish.invited or name_key(wish.invited) == name_key(duel.peer_name))
