"""What one side keeps of an unfinished folder duel, in `duels/` of its data folder.

A header, then every message sent or read, in that order. A message is saved here before it is
written to the shared folder, so whatever a crash cuts off was never said. If saving fails the duel
goes on, and what the record lacks at the next start is read back from the shared folder.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from game.duel.protocol import wire
from game.duel.protocol.conversation import Conversation, continued
from game.duel.protocol.endpoint import HistoryItem
from game.errors import InputError
from game.files import fields, lines
from game.files.os_errors import describe
from game.files.text import MEGABYTE, read_limited
from game.files.writing import move, unused_name
from game.i18n import _
from game.store.folder import DataFolder
from game.store.games import new_key

FORMAT = 1
MAX_RECORD_SIZE = 32 * MEGABYTE


@dataclass(slots=True)
class Saved:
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

    def __init__(self, data: DataFolder, saved: Saved, stored: bytes = b"") -> None:
        self.saved = saved
        self._data = data
        self._lock = data.lock(f"duel-{saved.key}")
        header = {"format": FORMAT, "folder": str(saved.folder), "name": saved.name}
        records = [
            header | {"pipes": True} if saved.pipes else header,
            *list(lines.parse(stored))[1:],
        ]
        self._file = lines.LineFile(_path(data, saved.key), records, stored)
        self._has_failed = False

    @classmethod
    def create(cls, data: DataFolder, folder: Path, name: str, pipes: bool) -> DuelRecord:
        record = cls(data, Saved(new_key(), folder, name, pipes))
        record._lock.take()
        return record

    @classmethod
    def claim(cls, data: DataFolder, key: str, folder: Path) -> DuelRecord | None:
        """None if another copy has it, or it is gone. `folder` is where the duel is now."""
        lock = data.lock(f"duel-{key}")
        if not lock.take():
            return None
        if found := _read(data, key):
            found[0].folder = folder
            record = cls(data, *found)
            record.flush()
            record._lock = lock
            return record
        lock.release()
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
        try:
            self._file.add(line)
        except OSError as error:
            self._has_failed = True
            self._data.tell_cannot_save(error)

    @property
    def is_saved(self) -> bool:
        return self._file.is_saved or not self._has_failed

    def flush(self) -> None:
        with suppress(OSError):  # the player was told when it first failed
            self._file.flush()

    def release(self, *, finished: bool) -> None:
        """A finished duel lives on in its journals and its log."""
        with suppress(OSError):
            if finished:
                self._file.path.unlink()
            else:
                self._file.flush()
        self._lock.release()


def unheld(data: DataFolder, only: str | None = None) -> Iterator[Saved]:
    """The records that no running copy holds, or `only` the one with this key."""
    try:
        keys = sorted(path.stem for path in (data.path / "duels").glob("*.jsonl"))
    except OSError:
        return
    for key in keys:
        if (
            key.isalnum()
            and only in (None, key)
            and not data.lock(f"duel-{key}").is_taken()
            and (found := _read(data, key))
        ):
            yield found[0]


def same_folder(one: Path, other: Path) -> bool:
    """By spelling, because asking a stalled mount would block."""
    return os.path.normcase(os.path.normpath(one)) == os.path.normcase(os.path.normpath(other))


def _path(data: DataFolder, key: str) -> Path:
    return data.path / "duels" / f"{key}.jsonl"


def _read(data: DataFolder, key: str) -> tuple[Saved, bytes] | None:
    path = _path(data, key)
    try:
        stored = read_limited(path, MAX_RECORD_SIZE)
        return _fold(key, lines.parse(stored)), stored
    except FileNotFoundError:
        pass
    except (OSError, fields.NewerFormatError) as error:
        reason = describe(error) if isinstance(error, OSError) else error
        data.tell(_("Cannot read {file}: {reason}.").format(file=path, reason=reason))
    except InputError as error:
        # Going on from its sound part could say a second, different thing under one number.
        aside = unused_name(path, "damaged")
        with suppress(OSError):
            move(path, aside)
        notice = _("{file} was damaged ({reason}) and is kept as {aside}.")
        data.tell(notice.format(file=path.name, reason=error, aside=aside.name))
    return None


def _fold(key: str, records: Iterator[fields.Record]) -> Saved:
    header = next(records, {})
    fields.check_format(header, FORMAT)
    folder = fields.field(header, "folder", str)
    if "\0" in folder:
        raise fields.invalid("folder")
    saved = Saved(key, Path(folder), fields.field(header, "name", str), "pipes" in header)
    for line in records:
        if "thought" in line:
            saved.thought = fields.duration(line, "thought")
        elif "opponent" in line:
            saved.opponent = fields.field(line, "opponent", str) or None
            saved.delete = fields.field(line, "delete", bool)
        else:
            _fold_message(saved, line)
    return saved


def _fold_message(saved: Saved, line: fields.Record) -> None:
    kind = "sent" if "sent" in line else "read"
    message = wire.decode(fields.field(line, kind, str).encode(errors="replace"))
    if message is None:
        raise fields.invalid(kind)
    before = saved.talk.series.match if saved.talk and saved.talk.series else None
    saved.talk = continued(saved.talk, message, kind == "sent")
    saved.history.append((message, kind == "sent"))
    if saved.talk.series and saved.talk.series.match is not before:
        saved.thought = 0.0
