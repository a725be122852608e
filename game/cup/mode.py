"""A cup as it is played: one table after another, with the cup saved at every step."""

from typing import NamedTuple, Self

from msgspec.structs import replace

from game.cup import saved
from game.cup.rules import planning, progress
from game.cup.rules.cup import Arrived, Cup, Handicap, Left, Pair, Plan, Playing
from game.engine.actions import Action, Seat, Setup, Tally, Terms, TimeControl, Verb
from game.errors import InputError
from game.i18n import _
from game.play.host import Host
from game.play.journals import Journal, SavedGame, new_key
from game.play.mode import Mode
from game.play.saves import Saves
from game.play.table import Table
from game.store.players import NO_NAME
from game.wording.cast import told_apart


class Call(NamedTuple):
    """The next game. Its pairs are in the order of the seats, and seat 0 begins."""

    pair: Pair
    seats: tuple[Seat, Seat]
    clocks: tuple[TimeControl, TimeControl]
    aided: int | None = None  # the seat that has the threat aid


class CupTable(Table):
    """The handicap says who has the threat aid, and not the players' own choices."""

    aided: int | None = None

    def warns(self, seat: int) -> bool:
        return seat == self.aided

    def hurry(self) -> None:
        """Let two programs play on without their pauses."""
        self._pace, self.paused = 0.0, False

    @property
    def can_hint(self) -> bool:
        return False

    @property
    def can_undo(self) -> bool:
        """A result stands, and a program agrees once in a game."""
        match = self.match
        is_agreeable = len(match.humans) == 2 or all(it.verb != Verb.UNDO for it in match.actions)
        return super().can_undo and is_agreeable and not match.is_over

    @property
    def can_redo(self) -> bool:
        return False


class Evening(Mode):
    name = "cup"
    table: CupTable | None = None
    paused = 0.0  # No clock has run for these seconds, since the cup was opened.

    def __init__(self, host: Host, cup_id: str, cup: Cup) -> None:
        """Raises InputError if another copy of the game is running this cup."""
        if not host.saves.folder.claims.take(cup_id):
            raise InputError(_("This cup is open in another window."))
        self._host, self._saves, self._id, self.cup = host, host.saves, cup_id, cup
        self._look_ahead()
        if cup.playing and (journal := self._saves.games.open(cup.playing.key)):
            self._lay(journal)
        for entrant in cup.present:  # a player may have been removed, or merged with another
            others = (self.seats[it] for it in self.cup.present if it != entrant)
            if self.call and (self.seats[entrant].name == NO_NAME or self.seats[entrant] in others):
                self.leave(entrant)

    @classmethod
    def begin(cls, host: Host, plan: Plan, seats: list[Seat]) -> Self:
        """Chance sets the order, and with it who begins against whom."""
        cup = Cup(plan)
        with host.saves.folder.together():
            for seat in host.rng.sample(seats, len(seats)):
                cup = cup.joined_by(saved.entrant_for(host.saves, seat))
            evening = cls(host, f"cup-{new_key()}", cup)
            evening._keep(cup)
        return evening

    @classmethod
    def reopen(cls, host: Host) -> Self | None:
        host.saves.folder.reload()
        found = saved.latest_cup(host.saves)
        return cls(host, *found) if found else None

    @classmethod
    def can_resume(cls, saves: Saves, game: SavedGame) -> bool:
        found = saved.latest_cup(saves)
        return found is not None and game.key.startswith(found[0])

    @classmethod
    def resume(cls, host: Host, game: SavedGame) -> Self | None:
        evening = cls.reopen(host)
        if evening and not evening.table and (journal := host.saves.games.open(game.key)):
            evening._lay(journal)  # a finished game, from which Play again leads to the next
        return evening

    @property
    def can_play_again(self) -> bool:
        return self.call is not None and self.cup.playing is None

    def play_again(self) -> None:
        """Begin the game that is called."""
        assert self.call
        pair, seats, clocks, aided = self.call
        key, is_even = f"{self._id}-{new_key()}", clocks[0] == clocks[1] and aided is None
        is_rated = is_even and not self._host.seeded and not all(it.is_program for it in seats)
        terms = Terms(rated=is_rated).timed(clocks)
        with self._saves.folder.together():
            self._keep(replace(self.cup, playing=Playing(key, pair, len(self.cup.events), aided)))
            setup = Setup(key, self._saves.now(), seats, 0, Tally(), (), self.name, terms)
            self._lay(self._saves.games.create(setup, key))

    def tick(self, dt: float, visible: bool = True) -> None:
        if not (visible and self.cup.playing and self.table and not self.table.paused):
            self.paused += dt
        super().tick(dt, visible)

    def join(self, seat: Seat) -> None:
        """Admits somebody who arrives late, or comes back."""
        if seat in self.seats:
            self._keep(self.cup.after(Arrived(self.seats.index(seat))))
        else:
            cup = self.cup.joined_by(saved.entrant_for(self._saves, seat))
            self._keep(planning.refitted(cup))

    def leave(self, entrant: int) -> None:
        """Lets an entrant go. A game that they are playing is broken off, and counts for nobody."""
        with self._saves.folder.together():
            if self.cup.playing and entrant in self.cup.playing.pair:
                self._break_off()
            self._keep(self.cup.after(Left(entrant)))

    def finish(self) -> None:
        with self._saves.folder.together():
            self._break_off()
            self._keep(replace(self.cup, is_stopped=True))

    def close(self) -> None:
        super().close()
        self._saves.folder.claims.release(self._id)

    def _break_off(self) -> None:
        if self.table and not self.table.match.is_over:
            self.table.record(Action(Verb.ABORT, 0, self._saves.now()))
        self.cup = replace(self.cup, playing=None)

    def _lay(self, journal: Journal) -> None:
        super().close()
        first, second = map(self._host.player_for, journal.match.setup.seats)
        self.table = CupTable(
            self._host, journal, (first, second), lambda act, _: self._record(act)
        )
        self.table.aided = self.cup.playing.aided if self.cup.playing else None

    def _record(self, action: Action) -> None:
        assert self.table
        with self._saves.folder.together():
            self.table.record(action)
            match, playing = self.table.match, self.cup.playing
            if playing and match.is_over:
                winner = None if match.winner is None else playing.pair[match.winner]
                self._keep(self.cup.with_result(winner, sum(match.thinking)))

    def _keep(self, cup: Cup) -> None:
        self.cup = cup
        saved.keep(self._saves, self._id, cup)
        self._look_ahead()

    def _look_ahead(self) -> None:
        cup = self.cup
        self.seats = [saved.seat_of(self._saves, entrant) for entrant in cup.entrants]
        self.named = told_apart(self.seats)
        pair = cup.playing.pair if cup.playing else progress.next_pair(cup)
        self.call = self._call(pair) if pair else None

    def _call(self, pair: Pair) -> Call:
        """A handicap goes by today's ratings, and only ever helps a person."""
        plan, seats = self.cup.plan, (self.named[pair[0]], self.named[pair[1]])
        ratings = [saved.rating_of(self._saves, seat) for seat in seats]
        weaker, gap = ratings.index(min(ratings)), max(ratings) - min(ratings)
        even = Call(pair, seats, (plan.clock, plan.clock))
        if (
            plan.handicap is Handicap.NONE
            or gap < planning.HANDICAP_FROM
            or seats[weaker].is_program
        ):
            return even
        if plan.handicap is Handicap.AID:
            return even._replace(aided=weaker)
        more, less = planning.clocks(plan.clock, gap)
        return even._replace(clocks=(less, more) if weaker else (more, less))
