"""The people who play here, as faces and figures."""

import zlib

from game.ai.ladder import opponent_named
from game.engine.actions import Seat
from game.engine.names import name_key
from game.i18n import _
from game.play.saves import default_name
from game.players.rating import Rating
from game.ui.context import Context

FACES = tuple(f"human{number}" for number in range(12))
_GUESTS, _OWN = FACES[:2], FACES[2:]


def face_of(context: Context, seat: Seat, index: int) -> str:
    if opponent := opponent_named(seat.opponent):
        return opponent.id
    is_guest = seat.guest or seat.name == default_name(index)
    return face_named(context, "" if is_guest else seat.name, index)


def face_named(context: Context, name: str, seat: int = 0) -> str:
    """Whoever has not chosen a portrait gets one by their name, so that faces mostly differ."""
    if not name:
        return _GUESTS[seat]
    chosen = context.saves.players.profile(name).portrait
    return chosen if chosen in FACES else _OWN[zlib.crc32(name_key(name).encode()) % len(_OWN)]


def unused_face(context: Context, besides: str = "") -> str:
    """For a new player. The guests' faces come last."""
    used = {face_named(context, name) for name in context.saves.players.names()[:50]} | {besides}
    return next((face for face in (*_OWN, *_GUESTS) if face not in used), FACES[0])


def display_name(name: str) -> str:
    return name or _("Guest")


def rating_text(rating: Rating) -> str:
    """With a question mark while it rests on few games, as in chess."""
    return f"{rating.whole}{'?' * rating.is_provisional}"
