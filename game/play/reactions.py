"""What a program has to react to.

Only what is over and done counts: a four that was blocked, a move that was taken back. A threat
that still stands changes nothing, unless the player is being shown it anyway.
"""

from enum import Enum, auto
from functools import lru_cache

from game.ai import tactics
from game.engine import Board
from game.engine.actions import Verb
from game.engine.match import Match

PATIENCE = 30.0  # seconds

_MIDDLE_FROM, _ENDING_FROM = 12, 40  # balls


class Occasion(Enum):
    OPENING = auto()
    MIDDLE = auto()
    ENDING = auto()
    KEPT_WAITING = auto()
    TAKEN_BACK = auto()
    WAS_BLOCKED = auto()  # its own four
    HAS_BLOCKED = auto()
    ESCAPED = auto()  # it has blocked a four that the other side could have completed
    THREATENS = auto()
    WON = auto()
    LOST = auto()


def occasion(match: Match, seat: int, *, shown: bool = False, waited: float = 0) -> Occasion:
    """What the program in this seat reacts to. `shown` says that the threat map is on."""
    if match.winner is not None:
        return Occasion.WON if match.winner == seat else Occasion.LOST
    is_waiting = match.turn != seat
    if is_waiting and waited >= PATIENCE:
        return Occasion.KEPT_WAITING
    deeds = (action.verb for action in reversed(match.actions) if action.verb is not Verb.THINK)
    if next(deeds, None) is Verb.UNDO:
        return Occasion.TAKEN_BACK
    if is_waiting and shown and tactics.blocks(match.board):
        return Occasion.THREATENS
    balls = len(match.moves)
    if balls > len(match.setup.opening) and (block := _block(match.moves, is_waiting)):
        return block
    if balls >= _ENDING_FROM:
        return Occasion.ENDING
    return Occasion.MIDDLE if balls >= _MIDDLE_FROM else Occasion.OPENING


@lru_cache(maxsize=4)  # a screen asks on every frame
def _block(moves: tuple[int, ...], has_answered: bool) -> Occasion | None:
    """The block, if any, in the other side's last move or in the program's answer to it."""
    own = len(moves) - has_answered
    if own < 1:
        return None
    before = Board.after(moves[: own - 1])
    between = before.drop(moves[own - 1])
    if has_answered and (blocked := _blocked_by(between, moves[own])):
        return Occasion.ESCAPED if blocked & tactics.wins(before) else Occasion.HAS_BLOCKED
    return Occasion.WAS_BLOCKED if _blocked_by(before, moves[own - 1]) else None


def _blocked_by(board: Board, peg: int) -> int:
    return tactics.blocks(board) & board.drop(peg).occupied
