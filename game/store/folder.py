"""The data folder as one running copy sees it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from game.errors import GameError, InputError
from game.files.locks import Lock
from game.files.os_errors import describe
from game.i18n import _
from game.patience import patience
from game.store.claims import Claims
from game.store.copies import has_later_journal
from game.store.database import Change, Database
from game.store.disk import Disk
from game.store.notices import Notices
from game.store.repair import Survey
from game.store.saver import Saver
from game.store.settings import SettingsFile

T = TypeVar("T")

_LOCK_SECONDS = patience(10.0)
_RELOAD_SECONDS = 0.02  # if another copy is saving, what it saves is picked up the next time


class DataFolder(Notices):
    """Trouble with a file never stops a game: it becomes a notice, and the save is tried again."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.saver = Saver(self.tell_failure)
        self.settings = SettingsFile(self, self.saver, lambda: self.lock("settings"))
        self.claims = Claims(self.lock, self.after_saving)
        self.is_readable = True
        self._disk = Disk(path, self.tell, _LOCK_SECONDS)
        self._db: Database | None = None
        self._mutex = threading.RLock()
        self._unsaved: list[Change] = []  # they are in `_db` already
        self._after_saving: list[Callable[[], None]] = []
        self._groups = 0
        self._seen = (-1, (0, 0))  # the clock and the stamp of the file that `_db` began from

    def lock(self, name: str) -> Lock:
        return Lock(self.path / "locks" / f"{name}.lock", _LOCK_SECONDS)

    @property
    def db(self) -> Database:
        """The database in memory, for reading. Do not keep it: it is replaced now and then."""
        if self._db is None:
            with self._mutex:
                self._db = self._db or self._open()
        return self._db

    def read_ahead(self) -> None:
        """Read a sound database on a thread, while the rest of the game is still loading."""

        def read() -> None:
            with self._mutex:
                self._db = self._db or self._read_if_sealed()

        threading.Thread(target=read, name="reading the database").start()

    def _read_if_sealed(self) -> Database | None:
        if seal := self._disk.seal():
            if seal.had_settings:
                self.settings.miss()
            with suppress(InputError, OSError):
                db = self._read(_LOCK_SECONDS)
                # An older copy of the folder that was laid over this one brings its own seal.
                return None if has_later_journal(db, self.path, self._seen[1][1]) else db
        return None

    def _open(self) -> Database:
        if self._disk.is_unused:
            return Database.empty()
        if db := self._read_if_sealed():
            return db
        try:
            self._write(mend=self._disk.seal() is not None)
        except (InputError, OSError) as error:
            self.saver.note_failure(self._write, error)
        self.settings.reload()  # a migration rewrites them
        if self._db:
            return self._db
        try:  # On a disk that takes nothing, everything is shown all the same.
            return Survey(self.path, "ro").db
        except (InputError, OSError) as error:
            self.is_readable = False
            self.tell_unreadable(self._disk.path, error)
            return Database.empty()

    def _read(self, timeout: float) -> Database:
        stamp = self._disk.stamp()
        db = Database.read(self._disk.path, "rw", timeout)
        self._seen = db.clock, stamp
        return db

    def reload(self) -> None:
        """Pick up what other copies of the game have saved."""
        with self._mutex, suppress(InputError, OSError):
            is_idle = not (self._unsaved or self.saver.is_saving(self._write))
            if self._db and is_idle and self._disk.stamp() != self._seen[1] and self._disk.seal():
                self._db = self._read(_RELOAD_SECONDS)

    def look_only(self) -> None:
        """Read the folder without mending or migrating it, for a command that changes nothing."""
        self._db = Survey(self.path, "ro").db

    def rebuild(self) -> None:
        """Look through the whole folder for what the database lacks. Raises OSError."""
        self._write(mend=True)

    def change(self, apply: Callable[[Database], T]) -> T:
        """Apply a function to the database: in memory at once, and to the file as soon as can be.

        It runs again there, on what other copies have left. So it must not fail there, and must
        depend on nothing that changes but the database.
        """
        with self.together():
            change = Change.of(apply)
            with self.db.transaction():
                result: T = self.db.apply(change)
            self._unsaved.append(change)
        return result

    @contextmanager
    def together(self) -> Iterator[None]:
        """Save the changes that are made in this block as one transaction."""
        with self._mutex:
            self._groups += 1
            try:
                yield
            finally:
                self._groups -= 1
            is_due = bool(self._unsaved) and not self._groups
        if is_due:
            self.saver.save(self._write)

    def after_saving(self, act: Callable[[], None]) -> None:
        """Do this once all changes so far are in the file, perhaps on another thread."""
        with self._mutex:
            if self._unsaved:
                self._after_saving.append(act)
                return
        act()

    def wait_for_save(self, seconds: float = _LOCK_SECONDS) -> bool:
        """Whether all changes so far are in the file. Not for the window's own thread."""
        self.saver.wait_for(self._write, seconds)
        return not self._unsaved

    def check_saved(self) -> None:
        """For a command, which fails if its change is not in the file."""
        if not self.wait_for_save():
            self.take_notices()
            error = self.saver.failed.get(self._write)
            reason = f"{self.path}: {describe(error) if isinstance(error, OSError) else error}"
            raise GameError(_("nothing was changed: {reason}").format(reason=reason))

    @property
    def is_saved(self) -> bool:
        """False from a failed save until its retry has worked."""
        return not self.saver.failed

    def _write(self, *, mend: bool = False) -> None:
        with self.lock("database"):
            with self._mutex:
                changes, acts = list(self._unsaved), list(self._after_saving)
            with self._disk.saving(changes, mend=mend) as (saved, clock):
                fresh = None if clock == self._seen[0] else saved.copy_to(Database.blank())
                with self._mutex:
                    del self._unsaved[: len(changes)], self._after_saving[: len(acts)]
                    if fresh:  # Another copy has saved too.
                        with fresh.transaction():
                            for change in self._unsaved:
                                fresh.apply(change)
                        self._db = fresh
                    self._seen = saved.clock, self._disk.stamp()
                    if not self._unsaved:
                        acts, self._after_saving = acts + self._after_saving, []
                for act in acts:
                    act()
