"""How the players look, and what the programs say, from one moment to the next."""

from game.play.reactions import Occasion, occasion
from game.play.table import Table
from game.ui.paint.sprites import Mood
from game.wording.quips import quip

_FACE_SECONDS = 4.0
_MOODS = {
    Occasion.WAS_BLOCKED: Mood.STARTLED,
    Occasion.ESCAPED: Mood.STARTLED,
    Occasion.TAKEN_BACK: Mood.STARTLED,
    Occasion.HAS_BLOCKED: Mood.GLAD,
    Occasion.THREATENS: Mood.GLAD,
}


class Expressions:
    def __init__(self, table: Table) -> None:
        self._table, self._moves = table, table.match.moves
        self._seconds = 0.0  # since the last ball, while the cube was in view
        self._shown = False

    def update(self, dt: float, *, threats_shown: bool) -> None:
        moves = self._table.match.moves
        self._seconds = self._seconds + dt if moves == self._moves else 0.0
        self._moves, self._shown = moves, threats_shown

    def _occasion(self, seat: int) -> Occasion:
        return occasion(self._table.match, seat, shown=self._shown, waited=self._seconds)

    def mood(self, seat: int) -> Mood:
        match = self._table.match
        if match.winner is not None:
            return Mood.GLAD if match.winner == seat else Mood.BEATEN
        is_fresh = self._seconds < _FACE_SECONDS and not match.is_over
        if is_fresh and match.setup.seats[seat].is_program:
            return _MOODS.get(self._occasion(seat), Mood.CALM)
        return Mood.CALM

    def saying(self, seat: int) -> str:
        """Empty for a human, for a program that is thinking, and at an end without a four."""
        match = self._table.match
        has_the_word = match.board.winner is not None if match.is_over else match.turn != seat
        opponent = match.setup.seats[seat].opponent
        return quip(opponent, self._occasion(seat)) if opponent and has_the_word else ""
