"""The running game: two players, their clocks and the journal."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from game.ai.worker import Job
from game.engine.actions import Action, Verb
from game.engine.conditions import ConditionalLine, check_lines
from game.engine.match import Match
from game.files.journal import MAX_ACTIONS
from game.play.host import Host
from game.play.journals import Journal
from game.play.players import Human, Player, Program, Remote
from game.players.profiles import Profile

# The least time that a program's move takes, so that people can follow.
_REPLY_PACE = 0.55
_WATCHING_PACE = 1.1
# Thinking time is saved after this long, then whenever it has doubled: a crash forgets little,
# and a game left open overnight does not fill its journal.
_FIRST_CLOCK_SAVE = 5.0
# Hints and undos end here, which leaves any journal room to finish its game.
_MAX_ACTIONS_WITH_HELP = MAX_ACTIONS - 2000


class Attachment(NamedTuple):
    """What a move carries to another machine."""

    lines: tuple[ConditionalLine, ...] = ()
    message: str = ""


Sink = Callable[[Action, Attachment], None]

_NOTHING = Attachment()


class Draft:
    """Stands in for the journal of a game that is kept elsewhere, and whose result is not sure."""

    def __init__(self, key: str, match: Match) -> None:
        self.key, self.match = key, match

    def add(self, action: Action) -> None:
        self.match = self.match.apply(action)

    def close(self) -> None:
        """Nothing is held."""


class Table:
    """Whatever is done at this screen becomes an action and goes to the sink.

    Without a sink it is recorded at once. A mode that gives one passes the action on, and calls
    `follow` with the game that the players have agreed on.
    """

    def __init__(
        self,
        host: Host,
        journal: Journal | Draft,
        players: tuple[Player, Player],
        sink: Sink | None = None,
    ) -> None:
        self.journal = journal
        self.players = players
        self.paused = False
        self.hint: int | None = None
        # As they are called today: a guest may have signed a win, or a player been renamed.
        self.seats = list(journal.match.setup.seats)
        self._host = host
        self._sink: Sink = sink or (lambda action, _attachment: self.record(action))
        self._pace = (_REPLY_PACE if journal.match.humans else _WATCHING_PACE) * host.paced
        self._hint_job: Job[int] | None = None
        # Warnings switched on in another game must not spoil one that was begun without them.
        acted = set() if self.match.assisted else {action.seat for action in self.match.actions}
        self._unwarned = {seat for seat in acted if self.profile(seat).warnings}
        self._stepping = False
        self._turn_seconds = 0.0  # since the last ball
        self._unrecorded_seconds = 0.0  # on the mover's clock, since the last action
        self._unsaved_seconds = 0.0  # the part of those that the sink has not been told

    @property
    def match(self) -> Match:
        return self.journal.match

    @property
    def named_match(self) -> Match:
        """For showing: with the names that its players have today."""
        return self.match.with_seats(self.seats)

    @property
    def local_humans(self) -> list[int]:
        return [seat for seat in (0, 1) if isinstance(self.players[seat], Human)]

    @property
    def is_hidden(self) -> bool:
        """A pause stops the clocks, so nobody who plays may see the position meanwhile."""
        return self.paused and bool(self.local_humans) and not self.match.is_over

    @property
    def is_human_to_move(self) -> bool:
        return not self.match.is_over and self.match.turn in self.local_humans

    @property
    def is_program_to_move(self) -> bool:
        return isinstance(self.players[self.match.turn], Program) and not self.match.is_over

    @property
    def can_drop(self) -> bool:
        return self.is_human_to_move and not self.paused

    @property
    def can_resign(self) -> bool:
        return not self.match.is_over and bool(self._seats_that_can_resign)

    @property
    def _seats_that_can_resign(self) -> list[int]:
        """The people here, or else the program that stands in for one."""
        here = [seat for seat in (0, 1) if not isinstance(self.players[seat], Remote)]
        return [seat for seat in here if seat in self.match.humans]

    @property
    def can_undo(self) -> bool:
        return self.match.can_undo and self._can_take_help

    @property
    def can_redo(self) -> bool:
        return self.match.can_redo and self._can_take_help

    @property
    def can_hint(self) -> bool:
        return self.match.can_be_helped and self._can_take_help

    @property
    def _can_take_help(self) -> bool:
        return not self.is_hidden and len(self.match.actions) < _MAX_ACTIONS_WITH_HELP

    @property
    def is_seeking_hint(self) -> bool:
        return self._hint_job is not None

    @property
    def viewer(self) -> int:
        """The seat of the person who is looking: of two people here, the one to move."""
        return self.local_humans[0] if len(self.local_humans) == 1 else self.match.turn

    @property
    def shows_warnings(self) -> bool:
        """Whether the viewer always has the threat map, and the journal has noted that help."""
        return bool(self.local_humans) and self.match.assisted and self.warns(self.viewer)

    @property
    def _wants_warnings(self) -> bool:
        return self.match.can_be_helped and self.warns(self.match.turn)

    def warns(self, seat: int) -> bool:
        return seat not in self._unwarned and self.profile(seat).warnings

    def set_warnings(self, seat: int, wanted: bool) -> None:
        self._unwarned.discard(seat)
        self.change_profile(seat, warnings=wanted)

    def profile(self, seat: int) -> Profile:
        return self._host.saves.profile(seat, self.seats[seat])

    def change_profile(self, seat: int, **fields: Any) -> None:
        self._host.saves.change_profile(seat, self.seats[seat], **fields)

    def clock(self, seat: int) -> float:
        """The seat's thinking time so far."""
        return self.match.thinking[seat] + self._running_seconds(seat)

    def time_left(self, seat: int) -> float | None:
        left = self.match.time_left(seat)
        return None if left is None else max(0.0, left - self._running_seconds(seat))

    def _running_seconds(self, seat: int) -> float:
        return self._unrecorded_seconds if seat == self.match.turn else 0.0

    def tick(self, dt: float, visible: bool = True) -> None:
        """Let time pass. The clock runs exactly while the position can be seen."""
        if self.match.is_over:
            return
        if self._hint_job and (hint := self._hint_job.result()) is not None:
            self._act(Verb.HINT, hint)
            self.hint, self._hint_job = hint, None
        player = self.players[self.match.turn]
        peg = player.poll(self.match)
        # A program that plays somebody elsewhere does not keep them waiting for this screen.
        if not self.paused and (visible or self.match.setup.terms.remote):
            self._turn_seconds += dt
        if not self.paused and visible and peg is None:
            self.run_clock(dt)
        if self.time_left(self.match.turn) == 0 and not isinstance(player, Remote):
            self._act(Verb.TIMEOUT)
        elif peg is not None:
            if self._stepping or (not self.paused and self._turn_seconds >= self._pace):
                self._act(Verb.DROP, peg)
        elif self._wants_warnings and not self.match.assisted:
            self._act(Verb.WARN)
        elif self._unsaved_seconds >= max(_FIRST_CLOCK_SAVE, self._turn_seconds / 2):
            self.save_clock()

    def run_clock(self, dt: float) -> None:
        """Also for a mode that brings back thinking time which is not in the journal."""
        self._unrecorded_seconds += dt
        self._unsaved_seconds += dt

    def drop(self, peg: int, lines: Sequence[ConditionalLine] = (), message: str = "") -> bool:
        """A human's move. False if it is not allowed; InputError if a line is not sound."""
        if not self.can_drop or peg not in self.match.board.legal_pegs:
            return False
        check_lines(self.match.board.drop(peg), lines)
        self._act(Verb.DROP, peg, attachment=Attachment(tuple(lines), message))
        return True

    def resign(self) -> None:
        """Of two people at this screen, the one to move gives up."""
        if self.can_resign:
            self._act(Verb.RESIGN, seat=self._choose(self._seats_that_can_resign, self.match.turn))

    def undo(self) -> None:
        if self.can_undo:
            self._act(Verb.UNDO, seat=self._choose(self.match.humans, 1 - self.match.turn))

    def redo(self) -> None:
        if self.can_redo:
            self._act(Verb.REDO)

    @staticmethod
    def _choose(seats: list[int], preferred: int) -> int:
        return preferred if preferred in seats else seats[0]

    def ask_hint(self) -> None:
        if self.can_hint and self.hint is None and not self._hint_job:
            from game.ai import search  # here, to keep it out of the start

            board, rng = self.match.board, Random(self._host.rng.getrandbits(64))
            self._hint_job = Job(lambda stop: search.hint(board, rng, stop))

    def note_study(self) -> None:
        """The position was helped outside this game."""
        self._act(Verb.STUDY)

    def step(self) -> None:
        """Pause a game between programs, after one more move."""
        self.paused = self._stepping = True

    def save_clock(self) -> None:
        if self.is_human_to_move and self._unsaved_seconds >= 0.001:
            self._act(Verb.THINK)

    def close(self) -> None:
        self._stop_thinking()
        self.save_clock()
        self._host.saves.scores.settle()
        self.journal.close()

    def _act(
        self,
        verb: Verb,
        peg: int | None = None,
        seat: int | None = None,
        attachment: Attachment = _NOTHING,
    ) -> None:
        seat = self.match.turn if seat is None else seat
        seconds, self._unsaved_seconds = round(self._unrecorded_seconds, 3), 0.0
        self._sink(Action(verb, seat, self._host.saves.now(), seconds, peg), attachment)

    def follow(self, agreed: Match) -> None:
        """Record the moves and the ending that this game of nothing but moves still lacks."""
        if self.match.ending is None:
            for action in agreed.actions[len(self.match.moves) : len(agreed.moves)]:
                self.record(action)
        if agreed.ending and agreed.ending != self.match.ending:
            self.record(agreed.ending)

    def record(self, action: Action) -> None:
        """The one way in which the game changes. Raises InputError if the rules forbid it."""
        before = self.match
        self.journal.add(action)
        is_won_here = action.verb is Verb.DROP and self.match.winner in self.local_humans
        if is_won_here and isinstance(self.journal, Journal):
            self._host.saves.scores.offer_signing(self.journal.key)
        self._changed_from(before)

    def show(self, match: Match) -> None:
        """For a Draft: the game as it stands now, which may have fewer balls than before."""
        assert isinstance(self.journal, Draft)
        before, self.journal.match = self.match, match
        if match != before:
            self._changed_from(before)

    def _changed_from(self, before: Match) -> None:
        self._unrecorded_seconds = self._unsaved_seconds = 0.0
        if self.match.moves != before.moves or self.match.is_over:
            self._stop_thinking()
            self._turn_seconds, self._stepping, self.hint = 0.0, False, None

    def _stop_thinking(self) -> None:
        for player in self.players:
            player.cancel()
        if self._hint_job:
            self._hint_job.cancel()
            self._hint_job = None
