"""What one side keeps of an unfinished duel: a header, then every message sent or read.

A message is saved here before it is written to the shared folder, so whatever a crash cuts off was
never said. If saving fails the duel goes on, and what the record lacks at the next start is read
back from the shared folder.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from game.duel import log
from game.duel.protocol import wire
from game.duel.protocol.conversation import Conversation, continued
from game.duel.protocol.endpoint import HistoryItem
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
    folder: Path
    name: str
    pipes: bool = False  # they were asked for, but move files had to do
    invited: str = ""  # whom the next HELLO is for
    opponent: str | None = None  # the program that plays this side
    delete: bool = False
    thought: float = 0.0  # seconds spent on the move that is not made yet
    history: list[HistoryItem] = field(default_factory=list)
    talk: Conversation | None = None

    @property
    def is_open(self) -> bool:
        """Whether it is more than mere waiting, and so outlasts this run."""
        talk = self.talk
        return talk is not None and (talk.is_bound or (talk.is_invitation and not talk.has_closed))

    def journal_key(self, game: int) -> str:
        return f"{self.key}-{game}"


class DuelRecord:
    """Held by one running copy at a time."""

    def __init__(self, data: DataFolder, saved: SavedDuel, stored: bytes = b"") -> None:
        self.saved = saved
        self._data = data
        header = {"format": FORMAT, "folder": str(saved.folder), "name": saved.name}
        header |= {"pipes": True} if saved.pipes else {}
        self._record = lines.encode([header, *list(lines.parse(stored))[1:]])

    @classmethod
    def create(cls, data: DataFolder, folder: Path, name: str, pipes: bool) -> DuelRecord:
        record = cls(data, SavedDuel(new_key(), folder, name, pipes))
        data.claims.take(_claim(record.saved.key))
        return record

    @classmethod
    def claim(cls, data: DataFolder, key: str, folder: Path) -> DuelRecord | None:
        """None if another copy has it, or it is gone. `folder` is where the duel is now."""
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

    def keep_clock(self, seconds: float) -> None:
        self._add({"thought": round(seconds, 3)})

    def _add(self, line: fields.Record) -> None:
        self._record += lines.encode([line])
        self._save()

    def _save(self) -> None:
        row = {"key": self.saved.key, "record": self._record, "length": self._record.count(b"\n")}
        self._data.change(lambda db: db.put("duels", True, is_finished=False, **row))

    def release(self, *, finished: bool) -> None:
        """A finished duel lives on in its games and its log."""
        if finished:
            _finish(self._data, self.saved.key)
        self._data.claims.release(_claim(self.saved.key))


def _claim(key: str) -> str:
    return f"duel-{key}"


def _finish(data: DataFolder, key: str) -> None:
    data.change(lambda db: db.update("duels", "key = ?", key, record=None, is_finished=True))


def unheld(data: DataFolder, only: str | None = None) -> Iterator[SavedDuel]:
    """The records that no running copy holds, or `only` the one with this key."""
    data.reload()
    for key in data.db.column("SELECT key FROM duels WHERE NOT is_finished ORDER BY key"):
        is_free = only in (None, key) and not data.claims.is_held(_claim(key))
        if is_free and (found := _read(data, key)):
            yield found[0]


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


def same_folder(one: Path, other: Path) -> bool:
    """By spelling, because asking a stalled mount would block."""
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


def _fold(key: str, records: Iterator[fields.Record]) -> SavedDuel:
    header = next(records, {})
    fields.check_format(header, FORMAT)
    folder = fields.field(header, "folder", str)
    if "\0" in folder:
        raise fields.invalid("folder")
    saved = SavedDuel(key, Path(folder), fields.field(header, "name", str), "pipes" in header)
    for line in records:
        if "thought" in line:
            saved.thought = fields.duration(line, "thought")
        elif "opponent" in line:
            saved.opponent = fields.field(line, "opponent", str) or None
            saved.delete = fields.field(line, "delete", bool)
        else:
            _fold_message(saved, line)
    return saved


def _fold_message(saved: SavedDuel, line: fields.Record) -> None:
    kind = "sent" if "sent" in line else "read"
    message = wire.decode(fields.field(line, kind, str).encode(errors="replace"))
    if message is None:
        raise fields.invalid(kind)
    before = saved.talk.series.match if saved.talk and saved.talk.series else None
    saved.talk = continued(saved.talk, message, kind == "sent")
    saved.history.append((message, kind == "sent"))
    if saved.talk.series and saved.talk.series.match is not before:
        saved.thought = 0.0
