"""A series against another machine. The messages decide what happens; the table follows."""

import time
from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from game.ai.ladder import known_opponent
from game.duel.connecting import JoinOptions, connect
from game.duel.protocol.link import Link
from game.duel.record import SavedDuel, open_duels
from game.duel.status import Silence, State, Status
from game.engine.actions import DUEL, Action, Seat, Setup, Verb
from game.engine.match import COMMITTING_BALL, Match
from game.play.host import Host
from game.play.journals import Journal, SavedGame
from game.play.mode import Mode
from game.play.players import Remote
from game.play.saves import Saves
from game.play.table import Attachment, Table
from game.store.folder import DataFolder


class Duel(Mode):
    """It never waits for a folder or a network. A command that does not fit now does nothing."""

    name = DUEL

    def __init__(
        self, host: Host, options: JoinOptions, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """Go on with the open duel that the options mean, or begin one. Raises InputError."""
        self.table: Table | None = None  # Each game gets a new one.
        self._host = host
        self.connection = connect(host.saves, options, clock)
        self._game = 0  # This is the number of the game on the table.
        self._is_left = False
        self._follow()

    @classmethod
    def can_resume(cls, saves: Saves, game: SavedGame) -> bool:
        return duel_of(saves.folder, game.key) is not None

    @classmethod
    def resume(cls, host: Host, game: SavedGame) -> Self | None:
        duel = duel_of(host.saves.folder, game.key)
        return cls(host, JoinOptions(duel.folder, key=duel.key)) if duel else None

    @classmethod
    def open_games(cls, saves: Saves) -> list[Match]:
        """List the running games, since a slow duel may be older than all the recent games."""
        series = (saved.talk.series for saved in open_duels(saves.folder) if saved.talk)
        return [it.match for it in series if it and not it.match.is_over]

    @property
    def status(self) -> Status:
        return self.connection.status

    @property
    def link(self) -> str:
        """The link to send to the guest. It is empty unless this side is a host that listens."""
        credentials, state = self.connection.saved.credentials, self.connection.link
        if not (credentials and state and state.ticket):
            return ""
        return Link(credentials.secret, state.ticket).text

    @property
    def seat(self) -> int:
        """This side's seat, once there is a table."""
        return self.connection.endpoint.seat

    @property
    def can_play_again(self) -> bool:
        is_between_games = self.status.state in (State.BETWEEN_GAMES, State.REMATCH_REQUESTED)
        return is_between_games and self.connection.endpoint.can_say_more

    def play_again(self) -> None:
        """Offer a rematch, or accept the peer's offer."""
        if self.can_play_again:
            self.connection.endpoint.offer_rematch()
            self._exchange()

    @property
    def can_chat(self) -> bool:
        return self.table is not None and self.connection.endpoint.can_say_more

    def chat(self, text: str) -> None:
        """Send a few words to the peer at once."""
        if self.can_chat:
            self.connection.endpoint.chat(text)
            self._exchange()

    @property
    def chat_lines(self) -> list[tuple[str, str]]:
        """All that both sides have written, as names and texts, the oldest first."""
        talk = self.connection.endpoint.talk
        return [(talk.name_of(it), it.text) for it in talk.chat] if talk else []

    def wait_on(self) -> None:
        """Keep waiting after a time-out or a fault."""
        self.connection.wait_on()

    @property
    def abort_is_loss(self) -> bool:
        """Whether aborting now costs this side rating. It does not if the peer fails to play."""
        table, status = self.table, self.status
        if not (table and table.local_humans) or table.match.is_over:
            return False
        is_excused = (
            status.silence in (Silence.TIMED_OUT, Silence.TOLERATED) or status.trouble.fault
        )
        return len(table.match.moves) >= COMMITTING_BALL and not is_excused

    def end(self) -> None:
        """End the duel for good: withdraw the invitation, abort the game, or say goodbye."""
        if self.table and self.abort_is_loss and isinstance(self.table.journal, Journal):
            self.table.journal.conceded_by = self.seat
        self.connection.endpoint.close()
        self._exchange()

    def tick(self, dt: float, visible: bool = True) -> None:
        if self._is_left:
            return
        # The table goes first, so that a move that has just arrived is not charged this frame.
        if self.table:
            status = self.status
            is_absent = status.peer.is_away and status.state is State.PEER_TURN
            self.table.tick(dt, visible and not is_absent)
        self._exchange()

    def wait(self, seconds: float) -> bool:
        return self.connection.wait(seconds)

    def close(self) -> None:
        """Leave the duel, which can be resumed unless it runs over pipes."""
        if not self._is_left:
            if self.table:
                self.table.save_clock()
            self.connection.close()
            self._follow()
            self._is_left = True
            super().close()

    def _send(self, action: Action, attachment: Attachment) -> None:
        """Pass on what was done at the table."""
        endpoint = self.connection.endpoint
        if action.verb is Verb.THINK:  # The journal is the same on both sides, so it has no clock.
            self.connection.keep_clock(action.seconds)
            return
        if action.peg is None:
            endpoint.resign()
        else:
            endpoint.move(action.peg, action.seconds, attachment.lines, attachment.message)
        self._exchange()

    def _exchange(self) -> None:
        self.connection.exchange()
        self._follow()

    def _follow(self) -> None:
        """Bring the table in line with the messages."""
        series = self.connection.endpoint.series
        if series is None:
            return
        if self.table:
            agreed = series.games[min(self._game, len(series.games)) - 1]
            # The table differs if its move was never sent, because an earlier one stood there.
            if is_sound := _is_part_of(self.table.match, agreed):
                self.table.follow(agreed)
            if is_sound and self._game == len(series.games):
                return
            self.table.close()
        self._game = len(series.games)
        self.table = self._lay(series.match)

    def _lay(self, agreed: Match) -> Table:
        saved = self.connection.saved
        key = saved.journal_key(self._game)
        is_resumed = saved.talk is not None and saved.talk.game == self._game
        journal = self._reopen(key, agreed) if is_resumed else None
        own = self._host.player_for(
            known_opponent(saved.opponent).seat() if saved.opponent else Seat(saved.name)
        )
        here = [] if saved.opponent else [self.seat]
        table = Table(
            self._host,
            journal or self._host.saves.games.create(self._as_known_here(agreed.setup), key, here),
            (Remote(), own) if self.seat else (own, Remote()),
            self._send,
        )
        table.follow(agreed)
        table.run_clock(saved.thought if is_resumed else 0.0)
        return table

    def _as_known_here(self, setup: Setup) -> Setup:
        """The messages keep this side's first name, but its player may have signed another."""
        key = self.connection.saved.journal_key(self._game - 1)
        if (earlier := self._host.saves.games.read(key)) is None:
            return setup
        own, peer = earlier.setup.seats[self.seat], setup.seats[1 - self.seat]
        return replace(setup, seats=(peer, own) if self.seat else (own, peer))

    def _reopen(self, key: str, agreed: Match) -> Journal | None:
        """Open this game's journal, unless it is missing or differs from the messages."""
        journal = self._host.saves.games.open(key)
        if journal and not _is_part_of(journal.match, agreed):
            journal.close()
            return None
        return journal


def duel_of(data: DataFolder, journal_key: str) -> SavedDuel | None:
    """Find the open duel to which a game belongs."""
    return next(iter(open_duels(data, only=journal_key.rpartition("-")[0])), None)


def _is_part_of(known: Match, agreed: Match) -> bool:
    shared = min(len(known.moves), len(agreed.moves))
    same_start = known.actions[:shared] == agreed.actions[:shared]
    is_ahead = known.ending or len(known.moves) > shared
    # A player may have been renamed here since the duel began.
    same_setup = replace(known.setup, seats=agreed.setup.seats) == agreed.setup
    return same_setup and same_start and bool(agreed.ending or not is_ahead)
