"""A saved value that several running copies change."""

import threading
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from game.files.schema import Schema
from game.i18n import _
from game.store.folder import DataFolder
from game.store.json_file import JsonFile

T = TypeVar("T")


class Document(Generic[T]):
    """Changes are functions, applied under a lock to what is on disk at that moment.

    So running copies lose nothing of each other's. A change shows in `value` at once, and one that
    could not be written stays in memory until it can.
    """

    def __init__(
        self, folder: DataFolder, schema: Schema[T], first: Callable[[], T] | None = None
    ) -> None:
        """`first` makes the value while there is no file; by default that is the schema's."""
        self._folder = folder
        self._name = schema.name.rpartition("/")[2]  # of its lock
        self._file = JsonFile(folder, schema)
        self._empty = schema.kind
        self._first = first or schema.kind
        self._unsaved: list[Callable[[T], T]] = []
        self._mutex = threading.Lock()  # for `value` and `_unsaved`
        self._was_damaged = False
        self.path = self._file.path
        self.reload()

    @property
    def is_saved(self) -> bool:
        return not self._folder.has_failed(self._write)

    def reload(self) -> None:
        """Pick up what other copies of the game have saved."""
        if not self._unsaved:
            stored, self._was_damaged = self._file.peek()
            self.value = self._first() if stored is None else stored
        if self._unsaved or self._was_damaged:
            self._folder.save(self._write)

    def update(self, change: Callable[[T], T]) -> None:
        with self._mutex:
            self.value = change(self.value)
            self._unsaved.append(change)
        self._folder.save(self._write)

    def _write(self) -> None:
        with self._folder.lock(self._name):
            value = self._file.recover()
            if value is None:
                value = self._first()
                if self._was_damaged and value == self._empty():
                    notice = _("There was no sound copy of {file}, so it starts empty.")
                    self._folder.tell(notice.format(file=self.path.name))
            changes = list(self._unsaved)
            value = _changed(value, changes)
            self._file.write(value)
        with self._mutex:
            self.value = _changed(value, self._unsaved[len(changes) :])
            del self._unsaved[: len(changes)]


def _changed(value: T, changes: Iterable[Callable[[T], T]]) -> T:
    for change in changes:
        value = change(value)
    return value
