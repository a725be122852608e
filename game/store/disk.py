"""fourfall.db and the files that follow it. Whoever writes holds the folder's lock.

A save commits to the database, writes the plain copies and the backups, and ends with a seal that
describes those files. While the seal fits, a start only reads the database. If it does not, a
save was cut short or somebody has moved files, and the whole folder is looked through.
"""

import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from game.files.writing import move, remove, unused_name
from game.i18n import _
from game.store import backups, copies
from game.store.backups import BACKUPS, Seal
from game.store.database import Change, Database
from game.store.migrate import has_old_files
from game.store.repair import DATABASE, Survey, is_conflict_copy
from game.store.schema import definitions
from game.store.settings import SETTINGS_FILE

Stamp = tuple[int, int]  # a file's size and time


class Disk:
    def __init__(self, folder: Path, tell: Callable[[str], None], timeout: float) -> None:
        self._folder, self._tell, self._timeout = folder, tell, timeout
        self.path, self._recent = folder / DATABASE, folder / BACKUPS / backups.RECENT

    def _names(self) -> list[str]:
        try:
            return os.listdir(self._folder)  # noqa: PTH208 (faster)
        except OSError:
            return []

    @property
    def is_unused(self) -> bool:
        """Whether nothing has been saved here yet. Then a look at the lists writes no file."""
        names = self._names()
        has_files = {DATABASE, BACKUPS, copies.GAMES, copies.HIGHSCORES}.intersection(names)
        return not (has_files or self._has_strangers(names))

    def _has_strangers(self, names: Sequence[str]) -> bool:
        return any(map(is_conflict_copy, names)) or has_old_files(self._folder, names)

    def stamp(self) -> Stamp:
        """What changes whenever the database's file does."""
        return _stamp(self.path)

    def _describe(self, whole: str) -> str:
        paths = self.path, self._folder / copies.HIGHSCORES, self._folder / BACKUPS / whole
        # A folder that is copied over this one brings a fitting seal, but leaves other backups.
        names = [it.name for it in backups.whole_backups(self._folder)]
        return str([*map(_stamp, paths), zlib.crc32(definitions().encode()), *names])

    def seal(self) -> Seal | None:
        """The seal of the last save, if it still fits the folder."""
        seal = backups.read_seal(self._folder)
        is_untouched = _stamp(self._recent)[1] == self.stamp()[1]
        fits = seal and is_untouched and seal.files == self._describe(seal.whole)
        return seal if fits and not self._has_strangers(self._names()) else None

    def mend(self) -> None:
        """Make the database whole from all that the folder holds."""
        survey = Survey(self._folder, "rw")
        survey.old.keep_in(self._folder / BACKUPS)
        if survey.damage:
            aside = self._set_aside(self.path)
            notice = _("{file} was damaged ({reason}) and is kept as {aside}.")
            self._tell(notice.format(file=DATABASE, reason=survey.damage, aside=aside))
        with Database.at(self.path, "rwc", self._timeout) as db:
            survey.db.copy_to(db)
        for notice in survey.notices:
            self._tell(notice)
        survey.old.clear_away()
        for path in survey.damaged_copies:
            self._set_aside(path)
        if survey.conflict_copies:
            for path in (*survey.conflict_copies, *self._folder.glob("highscores*conflict*")):
                remove(path)
                if mark := path.stem.partition("fourfall")[2]:  # The lists' copy is named alike.
                    remove(self._folder / f"highscores{mark}.json")

    def _set_aside(self, path: Path) -> str:
        aside = unused_name(self._folder / BACKUPS / DATABASE, "damaged")
        aside.parent.mkdir(exist_ok=True)
        move(path, aside)
        return f"{BACKUPS}/{aside.name}"

    @contextmanager
    def saving(self, changes: Sequence[Change], *, mend: bool) -> Iterator[tuple[Database, int]]:
        """Commit them as one transaction, after mending the folder if it needs that or if told to.

        The block runs once they are safe, before the copies are written. It is given the database,
        and the clock that it had before the changes.
        """
        if (seal := None if mend else self.seal()) is None:
            self.mend()
        with Database.at(self.path, "rw", self._timeout) as db:
            with db.transaction():
                clock = db.clock
                for change in changes:
                    db.apply(change)
            yield db, clock
            if changes or seal is None:
                self._write_copies(db, None if db.was_merged else seal)

    def _write_copies(self, db: Database, before: Seal | None) -> None:
        """Of what has changed since the seal `before`; without one, of everything."""
        since = before.clock if before else -(1 << 62)
        if has_removed := db.row("SELECT 1 FROM players WHERE is_removed AND version > ?", since):
            db.rows("VACUUM")  # or the name could stay in a corner of a page
        if before:
            copies.write_changed(db, self._folder, since)
        if has_removed or not before:
            copies.write_all(db, self._folder)
        if before and not backups.is_due(db, before):
            whole, base = before.whole, before.base
        else:
            whole, base = backups.write_whole(db, self._folder), db.clock
        had_settings = (self._folder / SETTINGS_FILE).exists()
        seal = Seal(self._describe(whole), db.clock, whole, base, had_settings)
        backups.write_recent(db, self._folder, seal)
        # The seal cannot describe its own file, so that gets the database's time instead.
        os.utime(self._recent, ns=(self.path.stat().st_mtime_ns,) * 2)


def _stamp(path: Path) -> Stamp:
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return 0, 0
