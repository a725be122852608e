"""From a game to its result."""

from collections.abc import Sequence

from game.engine.actions import Seat
from game.engine.match import Match
from game.engine.score import rung_beaten, score
from game.players.events import Result, Role, Side, Win

_UNCOUNTED_MODES = ("arcade",)  # a run has lists of its own


def result_of(
    key: str,
    match: Match,
    earlier: Result | None = None,
    here: Sequence[int] | None = None,
    conceded: bool = False,
) -> Result:
    """`earlier` is this game's last result, which has the names after any renaming.

    `here` has the seats of the people at this screen: by default the same as before, or else all
    humans. If they have `conceded`, an aborted game is their loss.
    """
    known = earlier.sides if earlier else (None, None)
    amber, blue = (
        _side(seat, known[index], None if here is None else index in here)
        for index, seat in enumerate(match.setup.seats)
    )
    sides, actions = (amber, blue), len(match.actions)
    if match.setup.mode in _UNCOUNTED_MODES:
        return Result(key, sides, actions)
    points, rated = match.rated_points, match.rated_points is not None
    if conceded and match.is_aborted:
        points, rated = float(not amber.is_here), match.is_rated
    elif not rated and match.is_decided:
        points = 0.5 if match.winner is None else 1.0 - match.winner
    assisted = points is not None and match.assisted and not rated
    return Result(key, sides, actions, points, rated, assisted, _win(match, sides))


def _side(seat: Seat, earlier: Side | None, is_here: bool | None) -> Side:
    if seat.is_program:
        return Side(seat.name, Role.PROGRAM, seat.opponent, seat.rung, seat.rating)
    if earlier and is_here is None:
        return earlier
    name = earlier.name if earlier else seat.name
    if is_here is False:
        return Side(name, Role.AWAY)
    return Side(name, Role.GUEST) if seat.guest and name == seat.name else Side.person(name)


def _win(match: Match, sides: Sequence[Side]) -> Win | None:
    points, seat = score(match), match.winner
    if points is None or seat is None or not sides[seat].is_here:
        return None
    at = match.actions[-1].at if match.actions else match.setup.at
    return Win(sides[seat].name, points.total, at, match.thinking[seat], rung_beaten(match))
