"""What to suggest after a game."""

from typing import NamedTuple

from game.ai.ladder import LADDER, Opponent
from game.engine.actions import LOCAL
from game.engine.score import rung_beaten
from game.play.session import Session


class NextStep(NamedTuple):
    star: Opponent | None = None  # beaten without help for the first time
    opponent: Opponent | None = None  # the one to try next
    coach: bool = False  # the player lost, and may ask why


def next_step(session: Session) -> NextStep | None:
    """None unless the game on the table has been decided."""
    table = session.table
    if table is None or not table.match.is_decided:
        return None
    match = table.match
    if match.winner is None or len(table.local_humans) != 1:
        return NextStep()
    if match.winner not in table.local_humans:
        return NextStep(coach=bool(match.moves))
    rung, loser = rung_beaten(match), match.setup.seats[1 - match.winner]
    if match.setup.mode != LOCAL or not rung or loser.opponent not in {it.id for it in LADDER}:
        return NextStep()
    beaten, above = LADDER[rung - 1], LADDER[rung : rung + 1]
    winner = table.seats[match.winner]
    standing = session.saves.players.record(winner.name).against(beaten.id)
    return NextStep(beaten if standing.unassisted_wins == 1 else None, next(iter(above), None))
