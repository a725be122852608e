"""What to suggest after a game."""

from typing import NamedTuple

from game.ai.ladder import LADDER, Opponent
from game.engine.actions import LOCAL
from game.engine.score import Stars, rung_beaten, stars_for
from game.play.road import stars_of
from game.play.session import Session

_NO_STARS = Stars(0)


class NextStep(NamedTuple):
    stars: Stars = _NO_STARS  # those that the player did not have before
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
    before = stars_of(session.saves, table.seats[match.winner].name, table.journal.key)
    is_highest = not any(before[it.id] for it in LADDER[rung:])
    above = LADDER[rung] if is_highest and rung < len(LADDER) else None
    return NextStep(stars_for(match) & ~before[str(loser.opponent)], above)
