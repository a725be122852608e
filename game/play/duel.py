"""A duel as a front end sees it: give it to the Arcade, tick that, and read how it stands."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from random import SystemRandom

from game.ai.ladder import known_opponent
from game.duel.connection import Connection
from game.duel.directory import Directory
from game.duel.protocol.message import Fault
from game.duel.protocol.transport import Problem, ProblemKind
from game.duel.record import DuelRecord, Saved
from game.duel.transports.fifos import HAS_PIPES
from game.duel.transports.folder import Folder
from game.duel.transports.pipes import Pipes
from game.engine.conditions import MAX_LINES, ConditionalLine
from game.engine.names import clean_name
from game.errors import InputError
from game.i18n import _
from game.play.arcade import Arcade
from game.play.duel_mirror import Mirror
from game.play.duel_saves import OpenDuel, claim_in, duel_of, open_duels
from game.play.duel_status import Awaited, Peer, Phase, awaited_by, peer_of, phase_of
from game.play.duel_table import DuelTable
from game.storage.games import new_key

__all__ = [
    "DEFAULT_TIMEOUT",
    "HAS_PIPES",
    "MAX_LINES",
    "Awaited",
    "ConditionalLine",
    "Duel",
    "DuelTable",
    "Fault",
    "OpenDuel",
    "Peer",
    "Phase",
    "Problem",
    "ProblemKind",
    "duel_of",
    "open_duels",
]

DEFAULT_TIMEOUT = 600.0
FAULT_SECONDS = 30.0  # until then a sync tool may still be at work on the file


class Duel:
    """Nothing here waits for the shared folder. A command that does not fit now does nothing."""

    def __init__(
        self,
        arcade: Arcade,
        folder: Path,
        name: str | None = None,
        opponent: str | None = None,
        *,
        pipes: bool = False,
        delete: bool = False,
        timeout: float | None = DEFAULT_TIMEOUT,
        key: str | None = None,
        new: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Goes on with the unfinished duel in `folder`, if there is one, or with that of `key`.

        `opponent` is the id of a program to play this side. `new` leaves unfinished duels alone.
        """
        if pipes and not HAS_PIPES:
            raise InputError(_("this system has no named pipes"))
        if re.search("[\0\ud800-\udfff]", str(folder.absolute())):
            raise InputError(_("the name of the folder is not valid text"))
        self.folder, self.pipes, self.timeout = folder.absolute(), pipes, timeout
        self._arcade, self._clock = arcade, clock
        given = clean_name(name or "") or None
        name = given or (known_opponent(opponent).name if opponent else arcade.player_name(0))
        record = None if pipes or new else self._claim(given, opponent, key)
        self.is_resumed = bool(record and record.saved.talk and record.saved.talk.is_bound)
        if record and self.is_resumed:
            # A side that a program has played stays a program's, so that it never scores.
            opponent, delete = opponent or record.saved.opponent, delete or record.saved.delete
        if not pipes:
            record = record or DuelRecord.create(arcade.folder, self.folder, name)
            record.keep_options(opponent, delete)
        self._record = record
        saved = record.saved if record else Saved(new_key(), self.folder, name, opponent)
        saved.name = name
        transport = Pipes(self.folder) if pipes else Folder(Directory(self.folder))
        # Not the Arcade's random source: two copies with one seed must not draw one id.
        self._connection = Connection(
            arcade.folder, saved, record, transport, SystemRandom(), arcade.now, clock
        )
        self._endpoint = self._connection.endpoint
        self._mirror = Mirror(arcade, saved, self._connection, self._exchange)
        self.fault: Fault | None = None
        self._suspect: tuple[Fault | None, float] = (None, 0.0)
        self._fault_is_known = False
        self._patient_since = clock()
        self._is_left = False
        self._mirror.update()

    @classmethod
    def resume(cls, arcade: Arcade, saved: OpenDuel) -> Duel:
        """Raises InputError if another copy has taken it up meanwhile."""
        return cls(arcade, saved.folder, saved.name, key=saved.key)

    def _claim(self, name: str | None, opponent: str | None, key: str | None) -> DuelRecord | None:
        if key is None:
            return claim_in(self._arcade.folder, self.folder, name, opponent)
        if record := DuelRecord.claim(self._arcade.folder, key):
            return record
        raise InputError(_("another copy of the game has this duel open"))

    @property
    def is_saved(self) -> bool:
        return self._record is None or self._record.is_saved

    def flush(self) -> None:
        if self._record and not self._is_left:
            self._record.flush()

    @property
    def table(self) -> DuelTable | None:
        """A new one for each game."""
        return self._mirror.table

    @property
    def phase(self) -> Phase:
        return phase_of(self._endpoint)

    @property
    def awaited(self) -> Awaited:
        return awaited_by(self._endpoint)

    @property
    def since(self) -> datetime:
        """When the wait for what is `awaited` began, in local time."""
        return datetime.fromisoformat(self._connection.since).astimezone()

    @property
    def waiting(self) -> list[str]:
        """The names of the others who wait in the folder."""
        return [it.name for it in self._endpoint.waiting] if self._endpoint.series is None else []

    @property
    def peer_name(self) -> str | None:
        talk = self._endpoint.talk
        return talk.heard[0].name if talk and talk.heard else None

    @property
    def peer(self) -> Peer:
        return peer_of(self._endpoint)

    @property
    def rematch_offered(self) -> bool:
        return self.awaited is Awaited.REMATCH

    @property
    def peer_offers_rematch(self) -> bool:
        series = self._endpoint.series
        return bool(series and series.offers and self.can_rematch)

    @property
    def can_resign(self) -> bool:
        return bool(self.phase is Phase.PLAYING and self.table and not self.table.match.is_over)

    @property
    def can_rematch(self) -> bool:
        is_over = self.phase is Phase.PLAYING and not self.can_resign
        return is_over and not self.rematch_offered and self._endpoint.can_say_more

    @property
    def own_lines(self) -> tuple[ConditionalLine, ...]:
        """Conditional lines that are still open, each from its next condition on."""
        series = self._endpoint.series
        return series.open_lines(self.table.seat) if series and self.table else ()

    @property
    def peer_lines(self) -> tuple[ConditionalLine, ...]:
        series = self._endpoint.series
        return series.open_lines(1 - self.table.seat) if series and self.table else ()

    @property
    def problem(self) -> Problem | None:
        return self._connection.problem

    @property
    def has_worked(self) -> bool:
        """Whether the folder has ever taken a message of this duel."""
        return self._connection.has_worked

    def check_folder(self) -> None:
        """Raises InputError for one that has never worked: a slip, not a mount that will return."""
        problem = self.problem
        if (
            problem
            and problem.kind in (ProblemKind.VANISHED, ProblemKind.UNWRITABLE)
            and not self.has_worked
        ):
            raise InputError(problem.reason)

    @property
    def ignored(self) -> tuple[Fault, ...]:
        """While waiting: some files that look like a player's but cannot be read."""
        return self._connection.ignored

    @property
    def suspect(self) -> Fault | None:
        """What becomes the `fault` if it stays so."""
        return self._endpoint.fault

    @property
    def timed_out(self) -> bool:
        if self.timeout is None or self.awaited is Awaited.NOTHING:
            return False
        return self._clock() - max(self._patient_since, self._connection.last_news) >= self.timeout

    @property
    def needs_decision(self) -> bool:
        """A new fault or a time-out: the player chooses between `wait_on` and `end`."""
        return self.timed_out or (self.fault is not None and not self._fault_is_known)

    @property
    def log_path(self) -> Path:
        return self._connection.log.path

    def wait_on(self) -> None:
        self._patient_since, self._fault_is_known = self._clock(), self.fault is not None

    def resign(self) -> None:
        if self.can_resign:
            self._endpoint.resign()
            self._exchange()

    def rematch(self) -> None:
        """Offer one, or accept the peer's offer."""
        if self.can_rematch:
            self._endpoint.offer_rematch()
            self._exchange()

    def end(self) -> None:
        """End the series for good: abort a running game, else say goodbye."""
        self._endpoint.close()
        self._exchange()

    def close(self) -> None:
        """Leave. A folder duel can be resumed; one over pipes ends."""
        if not self._is_left:
            if self.table:
                self.table.save_clock()
            self._connection.close()
            self._mirror.update()
            self._is_left = True
            if self.table:
                self.table.close()

    def tick(self, dt: float, attended: bool = True) -> None:
        if self._is_left:
            return
        # First, so that a move which has just arrived is not charged this frame's time.
        if self.table:
            is_absent = self.peer is Peer.AWAY and self.awaited is Awaited.MOVE
            self.table.tick(dt, attended and not is_absent)
        self._exchange()

    def sleep(self, seconds: float) -> bool:
        """Wait this long, or until there is news. Returns whether there is."""
        return self._connection.wait(seconds)

    def _exchange(self) -> None:
        self._connection.exchange()
        self._mirror.update()
        self._watch_fault()

    def _watch_fault(self) -> None:
        suspect = self._endpoint.fault
        if suspect != self._suspect[0]:
            self._suspect, self.fault, self._fault_is_known = (suspect, self._clock()), None, False
        lasting = self.pipes or self._clock() - self._suspect[1] >= FAULT_SECONDS
        if suspect and lasting and not self.fault:
            self.fault = suspect
            self._connection.log.write(_("Faulty message: {fault}").format(fault=suspect))
