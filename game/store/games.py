"""All saved games: `games/`, and `games/archive/` for the old ones.

Journals are numbered as they are begun or taken up again, so their order needs no clock.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.engine.actions import Setup
from game.engine.match import Match
from game.errors import InputError
from game.files import lines
from game.files.journal import fold
from game.files.text import MEGABYTE, read_limited
from game.files.writing import move, unused_name, write_atomically
from game.i18n import _
from game.store.folder import DataFolder
from game.store.journal import Journal, key_of

MAX_JOURNAL_SIZE = 4 * MEGABYTE

_RECENT = 100  # games that stay outside the archive, so that start-up lists only a few
_MOVED_AT_ONCE = 200
_NAME = re.compile(r"([0-9]{1,18})-[0-9A-Za-z_-]{1,64}\.jsonl")


def new_key() -> str:
    # Not from the game's random source: two games with one --seed must not share a key.
    return os.urandom(6).hex()


def _number(name: str) -> int:
    return int(name.partition("-")[0])


def _names(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 (ten times faster than making Paths)
    except OSError:
        return []


def _journals(folder: Path) -> list[str]:
    """File names, newest first."""
    return sorted(filter(_NAME.fullmatch, _names(folder)), key=_number, reverse=True)


class GameStore:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._games = folder.path / "games"
        self._archive = self._games / "archive"
        self._last_number = 0  # its file may not have been written yet

    def paths(self) -> Iterator[Path]:
        """Every journal, newest first. The archive is only listed when it is reached."""
        yield from (self._games / name for name in _journals(self._games))
        for box in sorted(_names(self._archive), reverse=True):
            yield from (self._archive / box / name for name in _journals(self._archive / box))

    def find(self, key: str) -> Path | None:
        return next((path for path in self.paths() if key_of(path) == key), None)

    def is_held(self, key: str) -> bool:
        return self._folder.lock(key).is_taken()

    def read(self, path: Path) -> Match | None:
        """The game as far as it is sound, for showing. The file is not touched."""
        try:
            return fold(lines.parse(read_limited(path, MAX_JOURNAL_SIZE)))[0]
        except (InputError, OSError):
            return None

    def count_actions(self, path: Path) -> int:
        """Far quicker than `read`, which finds fewer in a damaged journal."""
        try:
            return read_limited(path, MAX_JOURNAL_SIZE).count(b'"do"')
        except (InputError, OSError):
            return 0

    def read_review(self, key: str) -> bytes | None:
        """What the coach has kept about a game."""
        try:
            return read_limited(self._review_path(key), MAX_JOURNAL_SIZE)
        except (InputError, OSError):
            return None

    def write_review(self, key: str, data: bytes) -> None:
        with suppress(OSError):  # it can be worked out again
            write_atomically(self._review_path(key), data)

    def _review_path(self, key: str) -> Path:
        return self._folder.path / "reviews" / f"{key}.review"

    def create(self, setup: Setup, key: str | None = None) -> Journal:
        key = key or new_key()
        lock = self._folder.lock(key)
        lock.take()
        journal = Journal(self._folder, self._next_path(key), lock, Match.replay(setup))
        self.archive_old(_MOVED_AT_ONCE)
        return journal

    def open(self, path: Path, *, latest: bool = True) -> Journal | None:
        """Take a game up again as the latest. None if it is held or cannot be read."""
        lock = self._folder.lock(key_of(path))
        if not lock.take():
            return None
        try:
            match, stored = self._recover(path)
        except (InputError, OSError) as error:
            self._folder.tell_unreadable(path, error)
            match = None
        if match is None:
            lock.release()
            return None
        if latest and path != next(self.paths(), path):
            with suppress(OSError):
                newest = self._next_path(key_of(path))
                move(path, newest)
                path = newest
        return Journal(self._folder, path, lock, match, stored)

    def _recover(self, path: Path) -> tuple[Match | None, bytes]:
        stored = read_limited(path, MAX_JOURNAL_SIZE)
        match, error = fold(lines.parse(stored))
        if match and not error:
            return match, stored
        aside = unused_name(path, "damaged")
        if match:
            write_atomically(aside, stored)
        else:
            move(path, aside)
        self._folder.tell_damaged(path, error or _("the file is empty or cut off"), aside)
        if match:
            notice = _("The game was restored up to ball {ball}.")
            self._folder.tell(notice.format(ball=len(match.moves)))
        return match, stored

    def _next_path(self, key: str) -> Path:
        newest = next(self.paths(), None)
        self._last_number = 1 + max(self._last_number, _number(newest.name) if newest else 0)
        return self._games / f"{self._last_number:06}-{key}.jsonl"

    def archive_old(self, most: int | None = None) -> None:
        for name in _journals(self._games)[_RECENT:][::-1][:most]:
            if not self.is_held(key_of(Path(name))):
                box = self._archive / f"{_number(name) // 1000:04}"
                with suppress(OSError):  # another copy may be moving it too
                    box.mkdir(parents=True, exist_ok=True)
                    move(self._games / name, box / name)
