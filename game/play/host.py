"""What a mode and its tables are given."""

from random import Random

from game.ai.ladder import opponent_at
from game.engine.actions import Seat
from game.play.players import Human, Player, Program
from game.play.saves import Saves


class Host:
    def __init__(
        self, saves: Saves, rng: Random, *, paced: bool = True, seeded: bool = False
    ) -> None:
        """Unless `paced`, programs move at once. A `seeded` game is unrated."""
        self.saves = saves
        self.rng = rng
        self.paced = paced
        self.seeded = seeded

    def player_for(self, seat: Seat) -> Player:
        if not seat.is_program:
            return Human()
        return Program(opponent_at(seat).brain(), Random(self.rng.getrandbits(64)))
