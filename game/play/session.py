"""What is being played in this running copy. Both front ends drive one of these."""

import time
from collections.abc import Sequence
from random import Random

from game.ai.ladder import remembered_opponent
from game.engine.actions import Clocks, Seat, Tally, TimeControl
from game.engine.match import Match
from game.engine.names import clean_name, name_key
from game.errors import InputError
from game.i18n import _
from game.play import fair_play
from game.play.host import Host
from game.play.journals import SavedGame
from game.play.local import Local
from game.play.mode import Mode, mode_of
from game.play.saves import Saves
from game.play.table import Table
from game.players.scores import Placing
from game.store.settings import Lineup

_RETRY_SECONDS = 10.0


class Session(Host):
    def __init__(
        self, saves: Saves, rng: Random, *, paced: bool = True, seeded: bool = False
    ) -> None:
        super().__init__(saves, rng, paced=paced, seeded=seeded)
        self.mode: Mode | None = None
        self._left: str | None = None  # the key of the game that was last on the table
        self._since_retry = 0.0

    @property
    def table(self) -> Table | None:
        return self.mode.table if self.mode else None

    def start(self, mode: Mode) -> None:
        self.leave()
        self.mode = mode

    def leave(self) -> None:
        """Put the game away, saved. It is not given up, and a duel stays open."""
        if self.table:
            self._left = self.table.journal.key
        if self.mode:
            self.mode.close()
        self.mode = None
        self.saves.scores.settle()

    def seats_for(self, lineup: Lineup) -> tuple[Seat, Seat]:
        """The remembered people and opponents."""
        saves = self.saves
        if lineup is Lineup.PROGRAM_PROGRAM:
            amber, blue = (remembered_opponent(word).seat() for word in saves.settings.opponents)
            return amber, blue
        amber = saves.human(0)
        if lineup is Lineup.HUMAN_HUMAN:
            return amber, saves.human(1)
        return amber, saves.opponent(saves.profile().opponent, amber)

    def new_game(
        self,
        seats: tuple[Seat, Seat],
        starter: int | None = None,
        opening: Sequence[int] = (),
        clock: TimeControl | Clocks | None = None,
    ) -> Table:
        """Begin a series, and resign what is `at_stake`. Without a `starter`, chance picks one."""
        self._give_up(seats)
        starter = self.rng.randrange(2) if starter is None else starter
        return self._begin(seats, starter, Tally(), tuple(opening), clock)

    def play_again(self) -> Table | None:
        """Resigns what is `at_stake`. In a duel it is an offer, and the table stays for now."""
        if self.mode and self.mode.can_play_again:
            self._give_up(None)
            self.mode.play_again()
        return self.table

    def play_on(self, match: Match, balls: int, seats: tuple[Seat, Seat], starter: int) -> Table:
        """An assisted game from this position of another. The series on the table goes on.

        Raises InputError if that would help a duel.
        """
        is_current = self.table is not None and self.table.match == match
        fair_play.help_on(self.saves, match, self.table).accept()
        tally = match.tally if is_current and seats == match.setup.seats else Tally()
        return self._begin(seats, starter, tally, match.moves[:balls], None)

    def _begin(
        self,
        seats: tuple[Seat, Seat],
        starter: int,
        tally: Tally,
        opening: tuple[int, ...],
        clock: TimeControl | Clocks | None,
    ) -> Table:
        self.leave()
        self.mode = local = Local.begin(self, seats, starter, tally, opening, clock)
        return local.table

    def at_stake(self, seats: tuple[Seat, Seat] | None = None) -> Match | None:
        """The rated game that a new one for these seats, or Play again, would turn into a loss.

        That is the game on the table, or else the one that was last left in this run.
        """
        if self.table:
            match = self.table.match
        elif left := self._left_game():
            match = left.match
        else:
            return None
        if not fair_play.is_lost_if_given_up(match):
            return None
        player = name_key(match.setup.seats[match.humans[0]].name)
        people = [seat for seat in seats or match.setup.seats if not seat.is_program]
        # Joining somebody else's game is not giving up one's own.
        return match if people and name_key(people[0].name) == player else None

    def _left_game(self) -> SavedGame | None:
        return self.saves.latest_game(lambda game: game.key == self._left) if self._left else None

    def _give_up(self, seats: tuple[Seat, Seat] | None) -> None:
        if self.at_stake(seats):
            if self.table is None and (left := self._left_game()):
                self.resume(left)
            if self.table:
                self.table.resign()

    def game_to_continue(self, name: str | None = None) -> SavedGame | None:
        """The latest of this player, or of the guests (""); without a name, anybody's."""
        latest = self.saves.latest_game(self.can_resume, name)
        if name and latest and latest.match.is_over and len(latest.match.humans) == 2:
            # They may have joined that game with one of their own put aside.
            own = self.saves.latest_game(lambda game: len(game.match.humans) == 1, name)
            if own and not own.match.is_over and self.can_resume(own):
                return own
        return latest

    def can_resume(self, game: SavedGame) -> bool:
        mode = mode_of(game)
        return mode is not None and mode.can_resume(self.saves, game)

    def resume(self, game: SavedGame) -> None:
        """Go on with a saved game of any mode, with its clock and its series."""
        self.leave()
        mode = mode_of(game)
        self.mode = mode.resume(self, game) if mode else None
        if self.mode is None:
            raise InputError(
                _("This game cannot go on: it has ended, or is open in another window.")
            )

    def sign(self, name: str) -> Placing:
        """Put the unsigned win under this name. Its winner goes on as that player."""
        with self.saves.folder.together():
            entry, table, name = self.saves.scores.unsigned, self.table, clean_name(name)
            if (
                entry
                and table
                and entry.id == table.journal.key
                and (winner := table.match.winner) is not None
                and name not in ("", entry.name)
            ):
                loser = table.seats[1 - winner]
                if loser.is_program or name_key(name) != name_key(loser.name):
                    slot = winner if len(table.local_humans) == 2 else 0
                    if player := self.saves.players.sign_in(name, slot):
                        table.seats[winner] = Seat(player)
            return self.saves.scores.sign(name)

    def sign_entry(self, entry_id: str, name: str) -> None:
        """Put a contest's entry under this name, if there is one, and go on as that player."""
        if clean_name(name):
            with self.saves.folder.together():
                self.saves.players.sign_in(name)
                self.saves.scores.rename_entry(entry_id, name)

    def tick(self, dt: float, visible: bool = True) -> None:
        """`visible` says whether the position on the table can be seen."""
        if self.mode:
            self.mode.tick(dt, visible)
        self._since_retry += dt
        if self._since_retry >= _RETRY_SECONDS:
            self._since_retry = 0.0
            self.saves.folder.saver.retry_saves()

    def wait(self, seconds: float) -> bool:
        """Between ticks. True if news from another machine has cut it short."""
        if self.mode:
            return self.mode.wait(seconds)
        time.sleep(seconds)
        return False

    def close(self) -> None:
        self.leave()
        self.saves.close()
