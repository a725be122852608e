"""Backing up and restoring, for the commands and for Options."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from game.errors import InputError
from game.files.os_errors import describe
from game.files.text import reading
from game.i18n import _, ngettext
from game.play.saves import Saves
from game.store.backups import BACKUPS, is_automatic, write_backup
from game.store.copies import GAMES
from game.store.database import Change, DamagedError, Database
from game.store.merge import merge
from game.store.repair import DATABASE, Survey, is_conflict_copy, read_sound

_COUNTS = """SELECT
    (SELECT count(*) FROM games WHERE is_own),
    (SELECT count(*) FROM entries JOIN players ON players.id = player
        WHERE state = 'listed' AND name IS NOT NULL),
    (SELECT count(DISTINCT key) FROM players WHERE role = 'player')
"""


def back_up(saves: Saves, path: Path) -> str:
    """Write the database to one file, and return what to tell.

    It replaces only an earlier backup, and keeps all of that.
    """
    folder, target = saves.folder, Path(os.path.realpath(path))  # A link stays, and is followed.
    if _is_taken(target, folder.path.resolve()):
        message = _("{file} would be taken for one of the game's own files; choose another name")
        raise InputError(message.format(file=path))
    try:
        folder.reload()
        db = folder.db.copy_to(Database.blank())
        if earlier := _earlier_backup(path):
            with db.transaction():
                db.apply(Change.of(lambda it: merge(it, earlier)))
        write_backup(db, target, privately=True)  # It holds the keys to duels and leagues.
    except OSError as error:
        raise InputError(f"{path}: {describe(error)}") from None
    return _(
        "Players, games, scores and progress are backed up in {file}\n"
        "Options and a league master's private mails are not in it."
    ).format(file=path)


def _is_taken(path: Path, data: Path) -> bool:
    """Whether the game would overwrite a file of this name, or clear it away."""
    if path.parent == data / BACKUPS:
        return is_automatic(path.name)
    is_own = path.name == DATABASE or is_conflict_copy(path.name) or path.suffix == ".json"
    return path.parent == data and is_own


def _earlier_backup(path: Path) -> Database | None:
    """None if nothing is there to lose. A folder, a pipe or a device is refused."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return None
    with suppress(InputError, OSError):
        if path.is_file():
            return read_sound(path)
    message = _("{file} is there already and is no backup; choose another name")
    raise InputError(message.format(file=path))


def restore(saves: Saves, source: Path) -> str:
    """Merge a backup, a database or a data folder into this one. Returns what to tell."""
    folder, (rows, notices) = saves.folder, read_source(source)
    folder.reload()
    before = folder.db.rows(_COUNTS)[0]
    here, there = _names(folder.db), _names(rows)
    with folder.together():
        changed = folder.change(lambda db: merge(db, rows))
        left = _names(folder.db)
        gone = {name for player, name in (there | here).items() if player not in left}
        for name in gone - {*left.values()}:
            saves.forget(name)
    games, entries, players = (
        max(0, new - old) for new, old in zip(folder.db.rows(_COUNTS)[0], before, strict=True)
    )
    added = (
        ngettext("{count} game", "{count} games", games).format(count=games),
        ngettext("{count} score", "{count} scores", entries).format(count=entries),
        ngettext("{count} player", "{count} players", players).format(count=players),
    )
    text = _("Added: {what}. Training, studies, duels and leagues were merged too.").format(
        what=", ".join(added)
    )
    if gone:
        notice = _("Removed here or there, and so left out with their scores: {names}.")
        notices.append(notice.format(names=", ".join(sorted(gone))))
    nothing = _("Nothing was added: all of it is here already.")
    return "\n".join([*notices, text if changed or gone else nothing])


def _names(db: Database) -> dict[str, str]:
    return dict(map(tuple, db.rows("SELECT id, name FROM players WHERE name != ''")))


def read_source(source: Path) -> tuple[Database, list[str]]:
    """A backup, a database or a data folder of any release, and what to tell about it."""
    with reading(source):
        if not source.is_dir():
            return _read_backup(source), []
        with TemporaryDirectory() as scratch:
            if _is_games_alone(source):
                source = shutil.copytree(source, Path(scratch, GAMES)).parent
            survey = Survey(source, "ro")
            for backup in source.glob("*.db"):  # as Options names them, or as in backups/
                if backup.name.startswith("fourfall-backup-") or is_automatic(backup.name):
                    survey.merge(read_sound(backup))
        if not survey.db.row("SELECT 1 FROM players UNION SELECT 1 FROM games"):
            raise survey.damage or InputError(
                _("this folder holds nothing that Fourfall has saved")
            )
        return survey.db, survey.old.notices


def _read_backup(path: Path) -> Database:
    if path.exists() and not path.is_file():  # A pipe would be waited for.
        raise InputError(_("this is not a file of Fourfall"))
    try:
        if (db := read_sound(path)).row("SELECT 1 FROM sqlite_master WHERE name = 'seal'"):
            raise InputError(_("this holds only the latest changes; give the folder that it is in"))
        return db
    except DamagedError as error:
        advice = _("{reason}; give a whole backup, or a data folder")
        raise InputError(advice.format(reason=error)) from None


def _is_games_alone(folder: Path) -> bool:
    """Whether it is a copy of games/, under any name."""
    is_data_folder = (folder / DATABASE).exists() or (folder / GAMES).is_dir()
    return not is_data_folder and any(folder.glob("[0-9]*-*.jsonl"))
