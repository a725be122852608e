"""A JSON file that is replaced as a whole, with a second copy to fall back on."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from game.errors import InputError
from game.i18n import _
from game.storage.fields import NewerFormatError, Record, check_format, parse_record
from game.storage.files import move, unused_name, write_atomically
from game.storage.folder import DataFolder
from game.storage.os_errors import describe
from game.storage.text import MEGABYTE, read_text

MAX_DOCUMENT_SIZE = 64 * MEGABYTE

T = TypeVar("T")


@dataclass(frozen=True)
class Schema(Generic[T]):
    name: str  # of the file, without .json
    format: int
    load: Callable[[Record], T]  # makes the defaults from an empty record
    dump: Callable[[T], Record]

    def read(self, path: Path) -> T | None:
        """None if there is no such file. Raises InputError if it is damaged or newer."""
        try:
            record = parse_record(read_text(path, MAX_DOCUMENT_SIZE))
        except (FileNotFoundError, NotADirectoryError):
            return None
        check_format(record, self.format)
        return self.load(record)

    def encode(self, value: T) -> bytes:
        text = _layout({"format": self.format, **self.dump(value)})
        # Only a path that is no valid UTF-8 needs the escape, which is also valid JSON.
        return text.encode(errors="backslashreplace")


class Document(Generic[T]):
    """Changes are functions, applied under a lock to what is on disk at that moment.

    So running copies lose nothing of each other's, and a change that could not be written
    stays in memory and is tried again with the next one.
    """

    def __init__(self, folder: DataFolder, schema: Schema[T]) -> None:
        self._folder = folder
        self._schema = schema
        self.path = folder.path / f"{schema.name}.json"
        self._copy = folder.path / f"{schema.name}.copy.json"
        self._unsaved: list[Callable[[T], T]] = []
        self.value = schema.load({})
        self.is_readable = True  # False for a file of a newer format, or one that will not open
        self.reload()

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def reload(self) -> None:
        """Pick up what other copies of the game have saved."""
        try:
            stored = self._schema.read(self.path)
            if stored is not None:
                self.value = self._changed(stored)
            if stored is not None or not self._copy.exists():
                return
        except NewerFormatError:
            self._tell_newer()
            return
        except InputError:
            pass
        except OSError as error:
            self._tell_unreadable(error)
        if not self._save():
            self._fall_back_on_copy()

    def update(self, change: Callable[[T], T]) -> None:
        self._unsaved.append(change)
        if not self._save():
            self.value = change(self.value)

    def flush(self) -> None:
        if self._unsaved:
            self._save()

    def start_anew(self, keep: Callable[[T], T]) -> Path | None:
        """Archive the file and go on with `keep` of it. None if nothing could be written."""
        try:
            with self._folder.lock(self._schema.name):
                value = self._changed(self._recover())
                archive = unused_name(self.path, "old")
                write_atomically(archive, self._schema.encode(value))
                self._write(keep(value))
                return archive
        except NewerFormatError:
            self._tell_newer()
        except OSError as error:
            self._folder.tell_cannot_save(error)
        return None

    def _changed(self, value: T) -> T:
        for change in self._unsaved:
            value = change(value)
        return value

    def _save(self) -> bool:
        try:
            with self._folder.lock(self._schema.name):
                self._write(self._changed(self._recover()))
                return True
        except NewerFormatError:
            self._tell_newer()
        except OSError as error:
            self._folder.tell_cannot_save(error)
        return False

    def _write(self, value: T) -> None:
        data = self._schema.encode(value)
        write_atomically(self.path, data)
        self.value, self._unsaved = value, []
        try:
            write_atomically(self._copy, data)
        except OSError as error:
            self._folder.tell_cannot_save(error)

    def _recover(self) -> T:
        """The stored value. Damaged files are set aside on the way, so hold the lock."""
        for path in (self.path, self._copy):
            try:
                value = self._schema.read(path)
            except NewerFormatError:
                raise
            except InputError as error:
                aside = unused_name(path, "damaged")
                move(path, aside)
                notice = _("{file} was damaged ({reason}) and is kept as {aside}.")
                self._folder.tell(notice.format(file=path.name, reason=error, aside=aside.name))
                if path == self._copy or not self._copy.exists():
                    notice = _("There was no sound copy of {file}, so it starts empty.")
                    self._folder.tell(notice.format(file=self.path.name))
                continue
            if value is not None:
                if path == self._copy:
                    notice = _("{file} was restored from its second copy.")
                    self._folder.tell(notice.format(file=self.path.name))
                return value
        return self._schema.load({})

    def _fall_back_on_copy(self) -> None:
        """On a disk that allows no repair, at least show what the copy holds."""
        try:
            stored = self._schema.read(self._copy)
        except (InputError, OSError):
            return
        if stored is not None:
            self.value = self._changed(stored)

    def _tell_newer(self) -> None:
        self.is_readable = False
        notice = _(
            "{file} is from a newer version of Fourfall and is left alone. "
            "This version cannot show or save what belongs in it."
        )
        self._folder.tell(notice.format(file=self.path.name))

    def _tell_unreadable(self, error: OSError) -> None:
        self.is_readable = False
        notice = _("Cannot read {file}: {reason}.")
        self._folder.tell(notice.format(file=self.path, reason=describe(error)))


def _layout(record: Record) -> str:
    """JSON with one line for each entry of a list: readable, and far shorter than indented."""

    def flat(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def spread(value: object) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict | list):
            return "[\n" + ",\n".join(f"    {flat(item)}" for item in value) + "\n  ]"
        return flat(value)

    lines = (f"  {flat(key)}: {spread(value)}" for key, value in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
