"""The people who play here, as faces."""

from game.ai.ladder import known_opponent
from game.engine.actions import Seat
from game.ui.context import Context


def face_of(context: Context, seat: Seat, index: int) -> str:
    return known_opponent(seat.opponent).id if seat.is_program else f"human{index}"
