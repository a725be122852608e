"""A JSON file that is replaced as a whole, with a second copy to fall back on."""

from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from game.errors import InputError
from game.files.fields import NewerFormatError
from game.files.schema import Schema
from game.files.writing import move, unused_name, write_atomically
from game.i18n import _
from game.store.folder import DataFolder

T = TypeVar("T")


class JsonFile(Generic[T]):
    def __init__(self, folder: DataFolder, schema: Schema[T]) -> None:
        self._folder = folder
        self._schema = schema
        self.path = folder.path / f"{schema.name}.json"
        self._copy = folder.path / f"{schema.name}.copy.json"
        self.is_readable = True  # False for a file of a newer format, or one that will not open

    def peek(self) -> tuple[T | None, bool]:
        """Without the lock: the value if a copy has one, and whether the file needs `recover`."""
        needs_repair = False
        for path in (self.path, self._copy):
            try:
                if (value := self._read(path)) is not None:
                    return value, path == self._copy
            except NewerFormatError:
                break
            except (InputError, OSError):
                needs_repair = True
        return None, needs_repair

    def recover(self) -> T | None:
        """The value, if a copy has one. Damaged files are set aside, so hold the lock."""
        for path in (self.path, self._copy):
            try:
                value = self._read(path)
            except NewerFormatError:
                raise
            except InputError as error:
                aside = unused_name(path, "damaged")
                move(path, aside)
                self._folder.tell_damaged(path, error, aside)
                continue
            if value is not None:
                if path == self._copy:
                    write_atomically(self.path, self._schema.encode(value))
                    notice = _("{file} was restored from its second copy.")
                    self._folder.tell(notice.format(file=self.path.name))
                return value
        return None

    def write(self, value: T) -> None:
        """Hold the lock."""
        data = self._schema.encode(value)
        write_atomically(self.path, data)
        with suppress(OSError):  # the value is saved, and the next write makes up for this
            write_atomically(self._copy, data)

    def _read(self, path: Path) -> T | None:
        try:
            return self._schema.read(path)
        except (NewerFormatError, OSError) as error:
            self.is_readable = False
            self._folder.tell_unreadable(path, error)
            raise
