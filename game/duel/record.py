"""What one side keeps of an unfinished duel: a header, then every message sent or read.

A message is saved here before it is sent, so whatever a crash cuts off was never said. If saving
fails the duel goes on, and what the record lacks at the next start is read back from the shared
folder, or from the peer of a link.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from game.duel import log
from game.duel.protocol import wire
from game.duel.protocol.conversation import Conversation, continued
from game.duel.protocol.endpoint import HistoryItem
from game.duel.protocol.link import Credentials
from game.engine.names import name_key
from game.errors import InputError
from game.files import fields, lines
from game.i18n import _
from game.play.journals import new_key
from game.play.saves import Saves
from game.store.folder import DataFolder

FORMAT = 1


@dataclass(slots=True)
class SavedDuel:
    """What a record holds."""

    key: str
    folder: Path | None  # A duel by link has credentials instead.
    name: str
    pipes: bool = False  # They were asked for, but move files had to do.
    invited: str = ""  # The next HELLO is for this player.
    opponent: str | None = None  # This program plays this side.
    delete: bool = False
    thought: float = 0.0  # These seconds were spent on the move that is not made yet.
    history: list[HistoryItem] = field(default_factory=list)
    talk: Conversation | None = field(default=None, compare=False)  # It follows from the history.
    credentials: Credentials | None = None

    @property
    def is_open(self) -> bool:
        """Whether it is more than mere waiting, and so outlasts this run."""
        if self.credentials:
            return True
        talk = self.talk
        return talk is not None and (talk.is_bound or (talk.is_invitation and not talk.has_closed))

    @property
    def is_invitation(self) -> bool:
        """Whether the two are not paired yet."""
        return self.talk is None or self.talk.series is None

    @property
    def peer_name(self) -> str:
        return self.talk.heard[0].name if self.talk and self.talk.heard else self.invited

    @property
    def my_turn(self) -> bool | None:
        """Whether this side owes a move or a step of the handshake. It is None between games."""
        if (talk := self.talk) is None:
            return None
        if (series := talk.series) is None:
            return talk.step_due() is not None
        return None if series.match.is_over else series.ids[series.match.turn] == talk.me

    def journal_key(self, game: int) -> str:
        return f"{self.key}-{game}"


class DuelRecord:
    """Saves one duel as it goes on. One running copy holds it at a time."""

    def __init__(self, data: DataFolder, saved: SavedDuel, stored: bytes = b"") -> None:
        self.saved = saved
        self._data = data
        header = {"format": FORMAT, "folder": str(saved.folder or ""), "name": saved.name}
        header |= {"pipes": True} if saved.pipes else {}
        self._record = lines.encode([header, *list(lines.parse(stored))[1:]])

    @classmethod
    def create(cls, data: DataFolder, folder: Path | None, name: str, pipes: bool) -> DuelRecord:
        record = cls(data, SavedDuel(new_key(), folder, name, pipes))
        data.claims.take(_claim(record.saved.key))
        return record

    @classmethod
    def claim(cls, data: DataFolder, key: str, folder: Path | None) -> DuelRecord | None:
        """Take up a duel that is now in `folder`. Returns None if it is held, or gone."""
        if not data.claims.take(_claim(key)):
            return None
        data.reload()
        if found := _read(data, key):
            found[0].folder = folder
            record = cls(data, *found)
            record._save()
            return record
        data.claims.release(_claim(key))
        return None

    def keep(self, entry: HistoryItem) -> None:
        message, own = entry
        self._add({"sent" if own else "read": wire.encode(message).decode()})

    def keep_options(self, opponent: str | None, delete: bool) -> None:
        if (opponent, delete) != (self.saved.opponent, self.saved.delete):
            self.saved.opponent, self.saved.delete = opponent, delete
            self._add({"opponent": opponent or "", "delete": delete})

    def keep_credentials(self, credentials: Credentials) -> None:
        if credentials != self.saved.credentials:
            self.saved.credentials = credentials
            self._add({"credentials": msgspec.to_builtins(credentials)})

    def keep_clock(self, seconds: float) -> None:
        self._add({"thought": round(seconds, 3)})

    def _add(self, line: fields.JsonObject) -> None:
        self._record += lines.encode([line])
        self._save()

    def _save(self) -> None:
        row = {"key": self.saved.key, "record": self._record, "length": self._record.count(b"\n")}
        self._data.change(lambda db: db.put("duels", True, is_finished=False, **row))

    def release(self, *, finished: bool, is_link_spent: bool = False) -> None:
        """Let other copies take it up. A finished duel lives on only in its games and its log."""
        if finished:
            with self._data.together():
                _finish(self._data, self.saved.key)
                if is_link_spent and self.saved.credentials:
                    digest = _digest(self.saved.credentials.secret)
                    self._data.change(lambda db: db.put("spent_links", digest=digest))
        self._data.claims.release(_claim(self.saved.key))


def is_spent(data: DataFolder, secret: str) -> bool:
    """Whether the duel of the link with this secret has ended here."""
    return bool(data.db.row("SELECT 1 FROM spent_links WHERE digest = ?", _digest(secret)))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _claim(key: str) -> str:
    return f"duel-{key}"


def _finish(data: DataFolder, key: str) -> None:
    data.change(lambda db: db.update("duels", "key = ?", key, record=None, is_finished=True))


def unheld(data: DataFolder, only: str | None = None) -> Iterator[SavedDuel]:
    """List the records that no running copy holds, or `only` the one with this key."""
    data.reload()
    for key in data.db.column("SELECT key FROM duels WHERE NOT is_finished ORDER BY key"):
        is_free = only in (None, key) and not data.claims.is_held(_claim(key))
        if is_free and (found := _read(data, key)):
            yield found[0]


def open_duels(data: DataFolder, only: str | None = None) -> list[SavedDuel]:
    """Like `unheld`, but without those that were only waiting when the game crashed."""
    return [saved for saved in unheld(data, only) if saved.is_open]


def forget(saves: Saves, name: str) -> None:
    """Drop the open duels that name this player, and take the name out of the logs."""
    for saved in unheld(saves.folder):
        names = (
            saved.name,
            *(it for message, _own in saved.history for it in (message.name, message.invited)),
        )
        if name_key(name) in map(name_key, names):
            _finish(saves.folder, saved.key)
    saves.folder.after_saving(lambda: log.forget(saves.folder, name))


def same_folder(one: Path | None, other: Path) -> bool:
    """Compare two folders by spelling, because asking a stalled mount would block."""
    if one is None:
        return False
    return os.path.normcase(os.path.normpath(one)) == os.path.normcase(os.path.normpath(other))


def _read(data: DataFolder, key: str) -> tuple[SavedDuel, bytes] | None:
    stored = data.db.value("SELECT record FROM duels WHERE key = ?", key)
    try:
        return (_fold(key, lines.parse(stored)), stored) if stored else None
    except InputError as error:
        # Going on from its sound part could say a second, different thing under one number.
        notice = _("The duel {key} was saved damaged ({reason}), and cannot go on.")
        data.tell(notice.format(key=key, reason=error))
        _finish(data, key)
        return None


class _Header(msgspec.Struct):
    folder: str
    name: str
    pipes: bool = False


class _Line(msgspec.Struct):
    """It holds the clock, the credentials, the options or a message."""

    thought: fields.Seconds | None = None
    credentials: Credentials | None = None
    opponent: str | None = None
    delete: bool = False
    sent: str = ""
    read: str = ""


def _fold(key: str, records: Iterator[fields.JsonObject]) -> SavedDuel:
    fields.check_format(first := next(records, {}), FORMAT)
    header = fields.convert(first, _Header)
    saved = SavedDuel(
        key, Path(header.folder) if header.folder else None, header.name, header.pipes
    )
    for line in (fields.convert(it, _Line) for it in records):
        if line.thought is not None:
            saved.thought = line.thought
        elif line.credentials:
            saved.credentials = line.credentials
        elif line.opponent is not None:
            saved.opponent, saved.delete = line.opponent or None, line.delete
        else:
            _fold_message(saved, line)
    if "\0" in header.folder or not (saved.folder or saved.credentials):
        raise fields.invalid("folder")
    return saved


def _fold_message(saved: SavedDuel, line: _Line) -> None:
    message = wire.decode((line.sent or line.read).encode(errors="replace"))
    if message is None:
        raise fields.invalid("sent" if line.sent else "read")
    before = saved.talk.series.match if saved.talk and saved.talk.series else None
    saved.talk = continued(saved.talk, message, bool(line.sent))
    saved.history.append((message, bool(line.sent)))
    saved.name, saved.invited = saved.talk.sent[0].name, saved.talk.sent[0].invited
    if saved.talk.series and saved.talk.series.match is not before:
        saved.thought = 0.0
