"""Reads the files of one folder, each from its second copy if need be, and says what is damaged."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from game.engine.match import Match
from game.engine.names import clean_name
from game.errors import InputError
from game.files import lines
from game.files.documents import read_document
from game.files.fields import JsonObject, convert
from game.files.journal import MAX_JOURNAL_SIZE, fold
from game.files.text import read_limited
from game.highscore.file import load_lists
from game.highscore.lists import Lists, player_key
from game.i18n import _
from game.store import entries
from game.store.copies import count_actions, journal_files, read_journal
from game.store.database import Database
from game.store.migrate import features
from game.store.migrate import formats as old
from game.store.migrate.journals import Clues, carry_progress
from game.store.migrate.ledger import read_ledger, replay
from game.store.players import IDS, player_id
from game.store.settings import Settings

T = TypeVar("T")

_FIRST_VERSION = -(1 << 40)


class Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._journals = {it.key: it for it in journal_files(folder) if not it.is_stray}
        self.notices: list[str] = []
        self.damaged: set[Path] = set()
        self.release_number = "1.0"

    def release(self, digests: list[str]) -> Database:
        """All that a release has saved."""
        db, events = Database.empty(), read_ledger(self._folder, self._tell)
        counted = {it.game for it in events if isinstance(it, old.Result)}
        recent = self._document("recent", old.Recent)
        # If games/ was deleted or put back from a backup, only recent.json knows these.
        events += [it for it in (recent.games if recent else ()) if it.game not in counted]
        if events or recent:
            self.release_number = "1.1"
        first = (it.game for it in events if isinstance(it, old.Result))
        # Copies of one folder share their first game, and so give a name the same id.
        db.version, db.salt = _FIRST_VERSION, next(first, next(iter(self._journals), "")).encode()
        with db.transaction():
            replay(db, events, self._match)
            lengths = {it.game: it.actions for it in events if isinstance(it, old.Result)}
            self._count_the_rest(db, lengths, is_first_release=self.release_number == "1.0")
            self._number_games(db)
            self._put_the_features(db)
            for digest in digests:
                db.put("migrated", digest=digest)
        return db

    def plain_copies(self, known: Database) -> Database:
        """The database with the games and entries that only the plain copies have."""
        lengths = {
            row[0]: row[1] for row in known.rows("SELECT key, length FROM games WHERE is_own")
        }
        ids = set(known.column("SELECT id FROM entries"))
        if not (self._ahead(lengths) or {it.id for it in self._lists.entries()} - ids):
            return Database.empty()
        db = known.copy_to(Database.blank())
        db.version = known.clock if lengths or ids else _FIRST_VERSION
        db.salt = next(iter(self._journals), "").encode()
        with db.transaction():
            self._count_the_rest(db, lengths, is_first_release=False)
            if not lengths:
                self._number_games(db)
        return db

    def _ahead(self, lengths: dict[str, int]) -> list[str]:
        """The games whose journals have gone on beyond so many actions."""
        counts = {key: count_actions(read_journal(it.path)) for key, it in self._journals.items()}
        return [key for key, count in counts.items() if count > lengths.get(key, -1)]

    def _count_the_rest(
        self, db: Database, lengths: dict[str, int], is_first_release: bool
    ) -> None:
        lists, ids = self._lists, set(db.column("SELECT id FROM entries"))
        # These come first, which keeps the order of equal scores.
        unknown = [it for it in lists.entries() if it.id not in ids]
        entries.import_entries(db, unknown, entries.FOUND)
        db.version += len(unknown)
        progress = old.Progress()
        if is_first_release:
            progress = self._document("progress", old.Progress) or progress
        archived = self._folder.glob("highscores.old-*.json") if is_first_release else ()
        archives = [self._read_lists(path.stem) for path in sorted(archived)]
        here = db.column(
            "SELECT name FROM players WHERE role IN ('player', 'guest') AND name != ''"
        )
        clues = Clues(lists, archives, progress, [*here, *(self._settings.names or ())])
        matches = {key: self._match(key) for key in self._ahead(lengths)}
        longer = {
            key: it for key, it in matches.items() if it and len(it.actions) > lengths.get(key, -1)
        }
        clues.count(db, longer, hand_over=is_first_release)
        carry_progress(db, progress)

    def _number_games(self, db: Database) -> None:
        """Give each game the number of its file, which also says when it was last taken up."""
        for it in self._journals.values():
            order = {"number": it.number, "touched": _FIRST_VERSION + it.number}
            db.update("games", "key = ? AND is_own", it.key, **order)

    def _put_the_features(self, db: Database) -> None:
        settings = self._settings
        for name in filter(None, map(clean_name, settings.names or ())):
            player_id(db, name)
        profiles = self._document("profiles", old.Profiles)
        if profiles is None:
            shared = self._document("progress", old.Progress) or old.Progress()
            newcomer = old.Profile(
                lessons=shared.lessons,
                puzzles=shared.puzzles,
                warnings=settings.warnings,
                opponent=settings.opponents[1],
            )
            profiles = old.Profiles(newcomer)
        features.put_profiles(db, profiles.profiles, profiles.newcomer or old.Profile())
        features.put_study(db, (self._document("analysis", old.Analysis) or old.Analysis()).text)
        arcades = (self._document(name, old.Arcade) for name in ("arcade", "games/arcade-backup"))
        newest = max(filter(None, arcades), key=lambda it: it.revision, default=old.Arcade())
        features.put_arcade(db, newest)
        features.put_leagues(
            db, self._document("leagues", old.Leagues) or old.Leagues(), self._folder
        )
        for path in sorted(self._folder.glob("duels/*.jsonl")):
            if path.stem.isalnum():
                features.put_duel(db, path)

    def new_settings(self, db: Database) -> Settings | None:
        """The options with the chosen players' ids for their names. None if that is done."""
        if self._settings.names is None:
            return None
        first = f"SELECT min(id) FROM players WHERE id IN {IDS} AND role = 'player'"
        amber, blue = (db.value(first, player_key(name)) or "" for name in self._settings.names)
        return replace(self._document("settings", Settings) or Settings(), seated=(amber, blue))

    @cached_property
    def _settings(self) -> old.Settings:
        return self._document("settings", old.Settings, tell=False) or old.Settings()

    @cached_property
    def _lists(self) -> Lists:
        """Release 1.0 left in games/ the scores that highscores.json would not take."""
        rescued = (
            f"games/{path.stem}" for path in sorted(self._folder.glob("games/scores-*.json"))
        )
        return self._read_lists("highscores").merged(*map(self._read_lists, rescued))

    def _read_lists(self, name: str) -> Lists:
        return self._read(name, load_lists) or Lists()

    def _document(self, name: str, kind: type[T], *, tell: bool = True) -> T | None:
        return self._read(name, partial(convert, kind=kind), tell=tell)

    def _read(self, name: str, load: Callable[[JsonObject], T], *, tell: bool = True) -> T | None:
        for path in (self._folder / f"{name}.json", self._folder / f"{name}.copy.json"):
            try:
                if record := read_document(path, JsonObject):
                    return load(record)
            except InputError as error:
                if tell:
                    self._tell(path, error)
        return None

    def _match(self, key: str) -> Match | None:
        """The game as far as its journal is sound."""
        if (file := self._journals.get(key)) is None:
            return None
        try:
            match, damage = fold(lines.parse(read_limited(file.path, MAX_JOURNAL_SIZE)))
        except InputError as error:
            match, damage = None, error
        if damage:
            self._tell(file.path, damage)
        return match

    def _tell(self, path: Path, error: InputError) -> None:
        self.damaged.add(path)
        notice = _(
            "{file} is damaged ({reason}). What is sound, here or in another file, was kept."
        )
        if not any(path.name in it for it in self.notices) and len(self.notices) < 5:
            self.notices.append(notice.format(file=path.name, reason=error))
