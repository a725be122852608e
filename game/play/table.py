"""The running game: two players, a clock and the journal."""

from collections.abc import Callable
from random import Random

from game.ai import search
from game.ai.worker import Job
from game.engine.actions import Action, Verb
from game.engine.match import Match
from game.play.players import Human, Player, Program
from game.players.results import Results
from game.storage.journal import Journal
from game.storage.records import MAX_ACTIONS

# Thinking time is saved after this long, then whenever it has doubled: a crash forgets little,
# and a game left open overnight does not fill its journal.
_FIRST_CLOCK_SAVE = 5.0
# Hints and undos end here, which leaves any journal room to finish its game.
_MAX_ACTIONS_WITH_HELP = MAX_ACTIONS - 2000


class Table:
    def __init__(
        self,
        journal: Journal,
        players: tuple[Player, Player],
        results: Results,
        now: Callable[[], str],
        rng: Random,
        pace: float = 0.0,
    ) -> None:
        """`pace` is the least time a program's move takes, so that people can follow."""
        self.journal = journal
        self.players = players
        self.pace = pace
        self.paused = False
        self.hint: int | None = None
        self._results = results
        self._now = now
        self._rng = rng
        self._hint_job: Job[int] | None = None
        self._stepping = False
        self._turn_seconds = 0.0
        self._unsaved_seconds = 0.0

    @property
    def match(self) -> Match:
        return self.journal.match

    @property
    def local_humans(self) -> list[int]:
        return [seat for seat in (0, 1) if isinstance(self.players[seat], Human)]

    @property
    def can_drop(self) -> bool:
        return not self.match.is_over and self.match.turn in self.local_humans

    @property
    def is_program_to_move(self) -> bool:
        return isinstance(self.players[self.match.turn], Program) and not self.match.is_over

    @property
    def can_undo(self) -> bool:
        return self.match.can_undo and len(self.match.actions) < _MAX_ACTIONS_WITH_HELP

    @property
    def can_hint(self) -> bool:
        return self.match.can_be_helped and len(self.match.actions) < _MAX_ACTIONS_WITH_HELP

    @property
    def is_seeking_hint(self) -> bool:
        return self._hint_job is not None

    def clock(self, seat: int) -> float:
        """The seat's thinking time so far."""
        running = self._unsaved_seconds if seat == self.match.turn else 0.0
        return self.match.thinking[seat] + running

    def tick(self, dt: float, attended: bool = True) -> None:
        """Let time pass. The clock stands still unless the game is `attended`: on the screen."""
        if self.match.is_over:
            return
        if attended and not self.paused:
            self._turn_seconds += dt
            self._unsaved_seconds += dt
        if self._hint_job and (peg := self._hint_job.result()) is not None:
            self._act(Verb.HINT, peg)
            self.hint, self._hint_job = peg, None
        peg = self.players[self.match.turn].poll(self.match)
        due = self._stepping or (not self.paused and self._turn_seconds >= self.pace)
        if peg is not None and (self.can_drop or due):
            self._act(Verb.DROP, peg)
        elif self._unsaved_seconds >= max(_FIRST_CLOCK_SAVE, self._turn_seconds / 2):
            self.save_clock()

    def drop(self, peg: int) -> bool:
        """A human's move. False, and nothing changes, if it is not allowed."""
        player = self.players[self.match.turn]
        if not isinstance(player, Human) or peg not in self.match.board.legal_pegs:
            return False
        if self.match.is_over:
            return False
        self._stop_thinking()
        player.choice = peg
        self.tick(0.0)
        return True

    def undo(self) -> None:
        if self.can_undo:
            self._act(Verb.UNDO)

    def ask_hint(self) -> None:
        if self.can_hint and self.hint is None and not self._hint_job:
            board, rng = self.match.board, Random(self._rng.getrandbits(64))
            self._hint_job = Job(lambda stop: search.hint(board, rng, stop))

    def note_warnings(self) -> None:
        """The coach's warnings are being shown, which counts as help."""
        if self.match.can_be_helped and not self.match.assisted:
            self._act(Verb.WARN)

    def step(self) -> None:
        """Pause a game between programs, after one more move."""
        self.paused = self._stepping = True

    def save_clock(self) -> None:
        if self.can_drop and self._unsaved_seconds >= 0.001:
            self._act(Verb.THINK)

    def close(self) -> None:
        self._stop_thinking()
        self.save_clock()
        self._results.settle()
        self.journal.close()

    def _act(self, verb: Verb, peg: int | None = None) -> None:
        seat = self.match.turn
        if verb is Verb.UNDO:
            seat = 1 - seat if 1 - seat in self.match.humans else seat
        self.record(Action(verb, seat, self._now(), round(self._unsaved_seconds, 3), peg))

    def record(self, action: Action) -> None:
        """The one way in which the game changes. Raises InputError if the rules forbid it."""
        before, after = self.match, self.match.apply(action)
        if action.verb is Verb.DROP and after.winner in self.local_humans:
            self._results.hold_win(self.journal.key, after)
        self.journal.add(action)
        self._unsaved_seconds = 0.0
        if after.is_over != before.is_over:
            self._results.count_result(self.journal.key, after)
        if after.moves != before.moves or after.is_over:
            self._stop_thinking()
            self._turn_seconds, self._stepping, self.hint = 0.0, False, None

    def _stop_thinking(self) -> None:
        for player in self.players:
            player.cancel()
        if self._hint_job:
            self._hint_job.cancel()
            self._hint_job = None
