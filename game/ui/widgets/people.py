"""The people who play here, as faces and figures."""

from game.ai.ladder import opponent_named
from game.engine.actions import Seat
from game.play.saves import default_name
from game.players.rating import Rating
from game.ui.context import Context

FACES = tuple(f"human{number}" for number in range(12))


def face_of(context: Context, seat: Seat, index: int) -> str:
    if opponent := opponent_named(seat.opponent):
        return opponent.id
    is_guest = seat.guest or seat.name == default_name(index)
    return face_named(context, "" if is_guest else seat.name, index)


def face_named(context: Context, name: str, seat: int = 0) -> str:
    """A player's portrait. Until one is chosen it is a neutral one, in the colour of the seat."""
    chosen = context.saves.players.profile(name).portrait if name else ""
    return chosen if chosen in FACES else f"neutral{seat}"


def display_name(name: str, seat: int = 0) -> str:
    """A guest is called what the games and the lists call them."""
    return name or default_name(seat)


def rating_text(rating: Rating) -> str:
    """The rating, with a question mark while it rests on few games, as in chess."""
    return f"{rating.whole}{'?' * rating.is_provisional}"
