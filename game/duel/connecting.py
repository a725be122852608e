"""Connects a player to a new duel, or to the open one that they mean."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.ladder import known_opponent
from game.duel.connection import DEFAULT_TIMEOUT, Connection
from game.duel.lookout import survey_once
from game.duel.protocol.link import SECRET_LENGTH, Credentials, Link
from game.duel.protocol.transport import Transport
from game.duel.record import DuelRecord, SavedDuel, is_spent, same_folder, unheld
from game.duel.transports.link import LinkTransport
from game.duel.transports.network import chosen_relay, has_network
from game.duel.transports.pipes_or_folder import PipesOrFolder
from game.engine.names import name_key
from game.errors import InputError
from game.i18n import _
from game.play.saves import Saves
from game.store.folder import DataFolder


class JoinOptions(NamedTuple):
    """What the player has asked for."""

    place: Path | Link | None  # It is a folder or a friend's link. With None, this side makes one.
    name: str = ""  # If it is empty, an open duel under any name will do.
    opponent: str | None = None  # The program with this id plays this side.
    invited: str = ""  # Only this player may answer, and the invitation outlasts this run.
    pipes: bool = False
    delete: bool = False
    timeout: float | None = DEFAULT_TIMEOUT
    key: str | None = None  # It names the open duel to go on with.
    new: bool = False  # The open duels are left alone.
    relay: str = ""  # If it is empty, the environment decides, and then what the duel used before.


def connect(saves: Saves, options: JoinOptions, clock: Callable[[], float]) -> Connection:
    """Begin or resume a duel. Raises InputError.

    With a `key`, or for a `new` duel, it never waits for the folder.
    """
    data, opponent, delete = saves.folder, options.opponent, options.delete
    name = options.name or (known_opponent(opponent).name if opponent else saves.player_name(0))
    if isinstance(options.place, Path):
        record = _in_folder(data, options, options.place.absolute(), name)
    else:
        record = _by_link(data, options, options.place, name)
    saved = record.saved
    if saved.is_open:
        # A side that a program has played stays a program's, so that it never scores.
        opponent, delete = opponent or saved.opponent, delete or saved.delete
        if options.name and saved.talk is None:
            saved.name = options.name
    elif options.key is None:
        saved.name, saved.invited = name, options.invited
    record.keep_options(opponent, delete)
    transport: Transport
    if saved.credentials:
        heard = saved.talk.heard if saved.talk else ()
        transport = LinkTransport(saved.credentials, heard)
    else:
        assert saved.folder
        pipes = options.pipes and saved.talk is None
        transport = PipesOrFolder(saved.folder, clock, pipes=pipes, is_resumed=saved.is_open)
    return Connection(data, record, transport, saves.now, clock, options.timeout)


def _claim(data: DataFolder, key: str, folder: Path | None) -> DuelRecord:
    if record := DuelRecord.claim(data, key, folder):
        return record
    raise InputError(_("another copy of the game has this duel open"))


def saved_for(data: DataFolder, link: Link) -> SavedDuel | None:
    """Find the open duel of this link, whichever side this data folder plays in it."""
    return next((it for it in unheld(data) if it.credentials and it.credentials.fits(link)), None)


def _by_link(data: DataFolder, options: JoinOptions, link: Link | None, name: str) -> DuelRecord:
    if not has_network():
        raise InputError(_("Duels by link are not available on this system. Use a shared folder."))
    relay = options.relay or chosen_relay()
    known = link and saved_for(data, link)
    if key := options.key or (known and known.key):
        record = _claim(data, key, None)
    elif link and is_spent(data, link.secret):
        raise InputError(_("The duel of this link is over. A new duel needs a new link."))
    else:
        record = DuelRecord.create(data, None, name, pipes=False)
    secret = link.secret if link else secrets.token_hex(SECRET_LENGTH // 2)
    old = record.saved.credentials or Credentials(link is None, secrets.token_bytes(32), secret, "")
    record.keep_credentials(
        replace(old, relay=relay or old.relay, ticket=link.ticket if link else old.ticket)
    )
    return record


def _in_folder(data: DataFolder, options: JoinOptions, folder: Path, name: str) -> DuelRecord:
    if re.search("[\0\ud800-\udfff]", str(folder)):
        raise InputError(_("the name of the folder is not valid text"))
    if options.key is not None:
        return _claim(data, options.key, folder)
    candidates = [] if options.new else _candidates(data, options, folder)
    for saved in candidates:
        if record := DuelRecord.claim(data, saved.key, folder):
            if sum(other.is_open for other in candidates) > 1:
                data.tell(
                    _("Several duels are open here. --list shows them, and --with picks one.")
                )
            return record
    return DuelRecord.create(data, folder, name, options.pipes)


def _candidates(data: DataFolder, options: JoinOptions, folder: Path) -> list[SavedDuel]:
    """List the records that fit the options, the likeliest first."""
    fitting = [saved for saved in unheld(data) if saved.folder and _fits(saved, options)]
    here = [saved for saved in fitting if same_folder(saved.folder, folder)]
    if moved := [saved for saved in fitting if saved.is_open and saved not in here]:
        keys = {duel.key for duel in survey_once(data, folder).duels}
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
    if not saved.is_open:
        return not options.pipes
    if options.opponent and saved.opponent is None and saved.my_turn is None:
        return False
    if options.pipes and not (saved.pipes or options.invited):
        return False
    names = (options.name, saved.name), (options.invited, saved.peer_name)
    return all(not wanted or name_key(wanted) == name_key(found) for wanted, found in names)
