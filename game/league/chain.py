"""The official state: the chain of rounds, folded. A copy in the data folder saves the work."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.errors import InputError
from game.files.writing import move, remove
from game.i18n import _
from game.league.folder import LeagueFolder, round_checksum
from game.league.rules.events import Round, apply_round
from game.league.rules.state import League
from game.store.folder import DataFolder

CACHES = "leagues"  # in the data folder


class Official(NamedTuple):
    league: League
    missing: int = 0  # a round that is not there whole, though it has a name or a successor
    fork: int = 0  # a round that two masters have written

    @property
    def trouble(self) -> str:
        if self.fork:
            message = _("two masters have written round {number}; one of them has to take over")
            return message.format(number=self.fork)
        if self.missing:
            message = _("round {number} has not arrived whole, or is damaged")
            return message.format(number=self.missing)
        return ""


class FolderNotReadyError(InputError):
    """The league is not there, or not whole. That may pass when a mount or a sync is done."""


class NoLeagueError(FolderNotReadyError):
    """The folder holds no round at all."""


class Chain:
    """A league's rounds, read from its folder."""

    def __init__(self, data: DataFolder, folder: LeagueFolder) -> None:
        self._data, self._folder = data, folder
        self._league = League()

    def catch_up(self) -> Official:
        """Fold the new rounds. Raises OSError, or InputError if there is no league to read."""
        names = self._names()
        if not self._league.id and len(names.get(1, [])) == 1:
            self._league = self.cached(round_checksum(names[1][0]))
        known = self._league
        if known.head not in names.get(known.round, ()):
            known = League()  # Its rounds were abandoned, or a backup has been put back.
        fork = min((number for number, files in names.items() if len(files) > 1), default=0)
        league = known.copy() if known.round + 1 in names else known
        while len(files := names.get(league.round + 1, [])) == 1:
            round_ = self._folder.read_round(files[0])
            if round_ and round_.previous != league.head:
                fork = fork or league.round
            if not (round_ and round_.previous == league.head):
                break
            advance(league, round_, files[0])
        if league.round == 0:
            raise FolderNotReadyError(Official(league, 1, fork).trouble)
        if league.head != self._league.head:
            self.keep(league)
        gaps = (number for number in range(1, league.round + 2) if number not in names)
        missing = 0 if len(names) == max(names) == league.round else next(gaps, league.round + 1)
        return Official(self._league, missing, fork)

    def rounds(self, masters: Collection[str] = ()) -> Iterator[tuple[str, Round]]:
        """Yield the rounds from the first on, as far as they go. At a fork, follow `masters`."""
        names, number, head = self._names(), 1, ""
        own: set[str] = set()  # These rounds lead to one of `masters`, under whatever id.
        if masters and any(len(files) > 1 for files in names.values()):
            for name in sorted((it for files in names.values() for it in files), reverse=True):
                round_ = self._folder.read_round(name)
                if round_ and (name in own or round_.master in masters):
                    own |= {name, round_.previous}
        while True:
            rounds = [(it, self._folder.read_round(it)) for it in sorted(names.get(number, ()))]
            fitting = [(it, round_) for it, round_ in rounds if round_ and round_.previous == head]
            if not fitting:
                return
            head, chosen = max(fitting, key=lambda it: it[0] in own)
            yield head, chosen
            number += 1

    def _names(self) -> dict[int, list[str]]:
        try:
            names = self._folder.rounds()
        except (FileNotFoundError, NotADirectoryError):
            names = {}
        if not names:
            message = _("there is no league in {folder}")
            raise NoLeagueError(message.format(folder=self._folder.path))
        return names

    def _path(self, league_id: str) -> Path:
        return self._data.path / CACHES / f"{league_id}.state"

    def cached(self, league_id: str) -> League:
        """Load the league as it was last seen, or an empty one if that is not known."""
        try:
            return msgspec.msgpack.decode(self._path(league_id).read_bytes(), type=League)
        except (OSError, ValueError, msgspec.DecodeError):
            return League()

    def keep(self, league: League) -> None:
        self._league = league
        # This is only a cache, so it needs no lock and need not survive a power cut.
        path = self._path(league.id)
        draft = path.with_suffix(f".{os.urandom(4).hex()}.tmp")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(msgspec.msgpack.encode(league))
                move(draft, path)
            finally:
                remove(draft)


def advance(league: League, round_: Round, name: str) -> None:
    try:
        if round_.number != league.round + 1:
            raise LookupError(round_.number)
        apply_round(league, round_)
    except (InputError, LookupError):
        raise InputError(_("{file} breaks the rules of the league").format(file=name)) from None
    league.id, league.head = league.id or round_checksum(name), name
