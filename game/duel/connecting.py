"""Connects a player to a new duel, or to the open one that they mean."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.duel.connection import Connection
from game.duel.lookout import survey_once
from game.duel.open_duels import describe
from game.duel.record import DuelRecord, SavedDuel, same_folder, unheld
from game.duel.transports.pipes_or_folder import PipesOrFolder
from game.engine.names import name_key
from game.errors import InputError
from game.i18n import _
from game.store.folder import DataFolder


class JoinOptions(NamedTuple):
    """What the player has asked for."""

    folder: Path
    name: str
    is_named: bool  # Otherwise `name` is a default, and an open duel under any name will do.
    invited: str  # Only this player may answer. If it is empty, anybody may.
    opponent: str | None  # This program plays this side.
    pipes: bool
    delete: bool
    timeout: float | None
    key: str | None  # It names the open duel to go on with.
    new: bool  # The open duels are left alone.


def connect(
    data: DataFolder, options: JoinOptions, now: Callable[[], str], clock: Callable[[], float]
) -> Connection:
    """Begin or resume a duel. Raises InputError.

    With a `key`, or for a `new` duel, it never waits for the folder.
    """
    options = options._replace(folder=options.folder.absolute())
    if re.search("[\0\ud800-\udfff]", str(options.folder)):
        raise InputError(_("the name of the folder is not valid text"))
    record = _claim(data, options) or DuelRecord.create(
        data, options.folder, options.name, options.pipes
    )
    saved, opponent, delete = record.saved, options.opponent, options.delete
    if saved.talk and saved.is_open:
        # A side that a program has played stays a program's, so that it never scores.
        opponent, delete = opponent or saved.opponent, delete or saved.delete
        saved.name, saved.invited = saved.talk.sent[0].name, saved.talk.sent[0].invited
    else:
        saved.name, saved.invited = options.name, options.invited
    record.keep_options(opponent, delete)
    has_waited = saved.talk is not None
    transport = PipesOrFolder(
        options.folder, clock, pipes=options.pipes and not has_waited, is_resumed=saved.is_open
    )
    return Connection(data, record, transport, now, clock, options.timeout)


def _claim(data: DataFolder, options: JoinOptions) -> DuelRecord | None:
    if options.key is not None:
        if record := DuelRecord.claim(data, options.key, options.folder):
            return record
        raise InputError(_("another copy of the game has this duel open"))
    candidates = [] if options.new else _candidates(data, options)
    for saved in candidates:
        if record := DuelRecord.claim(data, saved.key, options.folder):
            if sum(other.is_open for other in candidates) > 1:
                data.tell(
                    _("Several duels are open here. --list shows them, and --with picks one.")
                )
            return record
    return None


def _candidates(data: DataFolder, options: JoinOptions) -> list[SavedDuel]:
    """List the records that fit the options, the likeliest first."""
    fitting = [saved for saved in unheld(data) if _fits(saved, options)]
    here = [saved for saved in fitting if same_folder(saved.folder, options.folder)]
    if moved := [saved for saved in fitting if saved.is_open and saved not in here]:
        keys = {duel.key for duel in survey_once(data, options.folder).duels}
        here += [saved for saved in moved if saved.key in keys]
    return sorted(
        here,
        key=lambda it: (
            bool(it.talk and it.talk.is_closed),
            not it.is_open,
            it.opponent != options.opponent,
        ),
    )


def _fits(saved: SavedDuel, options: JoinOptions) -> bool:
    """Rule out other people's duels, and for a program also a human's series between games."""
    duel = describe(saved)
    if duel is None:
        return not options.pipes
    is_resting = saved.opponent is None and duel.my_turn is None
    if (options.opponent and is_resting) or (
        options.pipes and not (saved.pipes or options.invited)
    ):
        return False
    is_own = not options.is_named or name_key(options.name) == name_key(duel.name)
    return is_own and (not options.invited or name_key(options.invited) == name_key(duel.peer_name))
