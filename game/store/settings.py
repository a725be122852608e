"""settings.json: the options, and what the dialogs remember."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.errors import InputError
from game.files.documents import dump_document, read_document
from game.files.fields import NewerFormatError
from game.files.locks import Lock
from game.files.writing import write_atomically
from game.i18n import _
from game.store.notices import Notices
from game.store.saver import Saver

SETTINGS_FILE = "settings.json"
LIST_LENGTHS = range(5, 101)
VOLUMES = range(11)
TEXT_SIZES = (100, 125, 150)  # per cent


class Lineup(StrEnum):
    """Who sits at the board."""

    HUMAN_PROGRAM = "human-program"
    HUMAN_HUMAN = "human-human"
    PROGRAM_PROGRAM = "program-program"


class Settings(Struct, frozen=True):
    language: str = ""  # empty: the system's
    volume: Annotated[int, Meta(ge=VOLUMES[0], le=VOLUMES[-1])] = 7
    music_volume: Annotated[int, Meta(ge=VOLUMES[0], le=VOLUMES[-1])] = 6  # a share of `volume`
    fullscreen: bool = False
    reduced_motion: bool = False
    text_size: Annotated[int, Meta(ge=TEXT_SIZES[0], le=TEXT_SIZES[-1], multiple_of=25)] = 100
    plain_font: bool = False
    high_contrast: bool = False
    list_length: Annotated[int, Meta(ge=LIST_LENGTHS[0], le=LIST_LENGTHS[-1])] = 15
    lineup: Lineup = msgspec.field(default=Lineup.HUMAN_PROGRAM, name="mode")
    seated: tuple[str, str] = ("", "")  # the ids of the players last chosen; empty for a guest
    opponents: tuple[str, str] = ("classic2", "rookie")  # when two programs play
    duel_folders: tuple[str, ...] = ()  # the latest first
    delete_duel_files: bool = False
    window_size: tuple[int, int] | None = None
    view: str = "grids"


class SettingsFile:
    """A change is written on top of what the file holds then, so copies keep each other's."""

    def __init__(self, notices: Notices, saver: Saver, lock: Callable[[], Lock]) -> None:
        self._notices, self._saver, self._lock = notices, saver, lock
        self._path = notices.path / SETTINGS_FILE
        self._changes: list[dict[str, Any]] = []  # that are not in the file yet
        self._value: Settings | None = None

    @property
    def value(self) -> Settings:
        if self._value is None:
            self._value = Settings()
            try:
                self._value = self._read()
            except (NewerFormatError, OSError) as error:
                self._notices.tell_unreadable(self._path, error)
        return self._value

    def reload(self) -> None:
        if not self._changes:
            self._value = None

    def change(self, **changes: Any) -> None:
        if (changed := replace(self.value, **changes)) != self.value:
            self._value = changed
            self._changes.append(changes)
            self._saver.save(self._write)

    def miss(self) -> None:
        """Tell the player if the file, which was there at the last save, is gone."""
        if not self._path.exists():
            self._tell_lost(_("no such file or folder"))
            self._saver.save(self._write)

    def _tell_lost(self, reason: object) -> None:
        notice = _("{file} cannot be read ({reason}), so the options are as at the first start.")
        self._notices.tell(notice.format(file=SETTINGS_FILE, reason=reason))

    def _read(self) -> Settings:
        try:
            return read_document(self._path, Settings) or Settings()
        except NewerFormatError:
            raise
        except InputError as error:
            self._tell_lost(error)
            return Settings()

    def _write(self) -> None:
        with self._lock():
            changes, settings = list(self._changes), self._read()
            for change in changes:
                settings = replace(settings, **change)
            write_atomically(self._path, dump_document(msgspec.to_builtins(settings)))
        del self._changes[: len(changes)]
