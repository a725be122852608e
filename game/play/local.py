"""A series at this screen, between any two of people and programs."""

from typing import Self

from msgspec.structs import replace

from game.ai.ladder import opponent_at, opponent_named
from game.engine.actions import LOCAL, Clocks, Seat, Setup, Tally, Terms, TimeControl
from game.play.host import Host
from game.play.journals import Journal, SavedGame, new_key
from game.play.mode import Mode
from game.play.saves import Saves
from game.play.table import Table


class Local(Mode):
    name = LOCAL
    table: Table

    def __init__(self, host: Host, journal: Journal) -> None:
        self._host = host
        self._lay(journal)

    @classmethod
    def begin(
        cls,
        host: Host,
        seats: tuple[Seat, Seat],
        starter: int,
        tally: Tally,
        opening: tuple[int, ...] = (),
        clock: TimeControl | Clocks | None = None,
    ) -> Self:
        terms = Terms().timed(clock)
        return cls(host, _new_journal(host, Setup("", "", seats, starter, tally, opening), terms))

    @classmethod
    def can_resume(cls, saves: Saves, game: SavedGame) -> bool:
        """Any game whose programs this release has. A finished one's series goes on."""
        return all(opponent_named(it.opponent) for it in game.match.setup.seats if it.is_program)

    @classmethod
    def resume(cls, host: Host, game: SavedGame) -> Self | None:
        for seat in game.match.setup.seats:
            if seat.is_program:
                opponent_at(seat)  # refuses an unknown opponent before the game is opened
        journal = host.saves.games.open(game.key)
        return cls(host, journal) if journal else None

    @property
    def can_play_again(self) -> bool:
        return True

    def play_again(self) -> None:
        match, seats = self.table.match, self.table.seats
        self.table.close()
        amber, blue = (
            self._host.saves.opponent(opponent_at(seat).word, other) if seat.is_program else seat
            for seat, other in (seats, seats[::-1])
        )
        setup = Setup("", "", (amber, blue), match.next_starter, match.tally)
        self._lay(_new_journal(self._host, setup, match.setup.terms))

    def _lay(self, journal: Journal) -> None:
        amber, blue = map(self._host.player_for, journal.match.setup.seats)
        self.table = Table(self._host, journal, (amber, blue))


def _new_journal(host: Host, setup: Setup, terms: Terms) -> Journal:
    """For a setup that still lacks its id, its date and its terms."""
    key = new_key()
    has_human = not all(seat.is_program for seat in setup.seats)
    terms = replace(terms, rated=has_human and not host.seeded and not setup.opening)
    return host.saves.games.create(
        replace(setup, game_id=key, at=host.saves.now(), terms=terms), key
    )
