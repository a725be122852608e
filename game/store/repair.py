"""Gathers all that a data folder holds into one sound database. It writes nothing."""

import re
from contextlib import suppress
from pathlib import Path

from game.errors import InputError
from game.i18n import _
from game.store import backups, migrate
from game.store.database import Change, DamagedError, Database
from game.store.merge import check, merge

DATABASE = "fourfall.db"
_MOST_MB = 2000

_ANY_GAME = "SELECT 1 FROM games WHERE is_own LIMIT 1"

# As Syncthing, Dropbox, Nextcloud, OneDrive, iCloud and rclone name the loser of two writes.
_CONFLICT_COPY = re.compile(r"fourfall(?!.*backup)(.+\.db|\.db\..*(conflict|path)[0-9]*)", re.I)


def is_conflict_copy(name: str) -> bool:
    return bool(_CONFLICT_COPY.fullmatch(name))


def read_sound(path: Path, mode: str = "ro") -> Database:
    """Raises OSError and InputError."""
    if path.stat().st_size > _MOST_MB * 10**6:
        raise InputError(_("the file is larger than the limit of {size} MB").format(size=_MOST_MB))
    check(db := Database.read(path, mode))
    return db


class Survey:
    """The database with what its backups, conflict copies, plain copies and old files add."""

    def __init__(self, folder: Path, mode: str) -> None:
        """Raises OSError, and NewerFormatError for a folder that must be left alone."""
        self._folder = folder
        self.notices: list[str] = []
        self.damage: DamagedError | None = None  # of the database's file
        self.conflict_copies: list[Path] = []  # that were merged
        self.damaged_copies: list[Path] = []
        try:
            self.db, is_lost = read_sound(folder / DATABASE, mode), False
        except (FileNotFoundError, NotADirectoryError):
            self.db, is_lost = Database.empty(), True
        except DamagedError as error:
            self.db, is_lost = Database.empty(), True
            # A kill during the very first save leaves an empty file, which is no damage.
            self.damage = error if (folder / DATABASE).stat().st_size else None
        self._merge_conflict_copies()
        from_backups = self._merge_backups()
        self.old = migrate.OldFiles(folder, self.db)
        from_files = self.merge(self.old.rows)
        self.notices += self.old.notices
        if from_backups:
            notice = _("{file} was missing, damaged or older, and was restored from the backups.")
            self.notices.append(notice.format(file=DATABASE))
        elif is_lost and from_files and not self.old.is_of_a_release and self.db.row(_ANY_GAME):
            notice = _(
                "{file} and its backups were missing, so it was made again from the saved games "
                "and the lists. Lessons and puzzles begin anew, and old names may be back."
            )
            self.notices.append(notice.format(file=DATABASE))

    def merge(self, source: Database) -> bool:
        """Whether it added anything."""
        with self.db.transaction():
            return bool(self.db.apply(Change.of(lambda db: merge(db, source))))

    def _merge_backups(self) -> bool:
        """The newest sound one, any that the last save did not see, and the recent changes."""
        has_added, has_newest, seal = False, False, backups.read_seal(self._folder)
        for path in backups.whole_backups(self._folder):
            is_new = seal and (path.name == seal.whole or path.name not in seal.files)
            if is_new or not has_newest:
                with suppress(InputError, OSError):
                    has_added |= self.merge(read_sound(path))
                    has_newest = True
        for path in (self._folder / backups.BACKUPS).glob("recent*.db"):
            with suppress(InputError, OSError):
                has_added |= self.merge(read_sound(path))
                self.conflict_copies += [path] if path.name != backups.RECENT else []
        return has_added

    def _merge_conflict_copies(self) -> None:
        for path in sorted(it for it in self._folder.glob("*") if is_conflict_copy(it.name)):
            try:
                self.merge(read_sound(path))
            except (InputError, OSError) as error:
                self.damaged_copies += [path] if isinstance(error, DamagedError) else []
                notice = _("Cannot read {file}: {reason}.")
                self.notices.append(notice.format(file=path.name, reason=error))
            else:
                self.conflict_copies.append(path)
                notice = _("{file} is a sync tool's second copy. What it held was merged in.")
                self.notices.append(notice.format(file=path.name))
