"""What a game in the Tower earns.

Dragging it out never pays: each ball takes as much off the bonus as the best ball can earn, once
the bonus is gone balls earn nothing, and a game that is not won earns nothing at all.
"""

from enum import Enum, auto
from typing import NamedTuple

from game.arcade.rules.floors import Floor
from game.engine import Board
from game.engine.match import Match


class Feat(Enum):
    THREE = auto()
    BLOCK = auto()
    CHAIN = auto()  # a forcing move right after another
    DOUBLE = auto()  # two threats of which only one can be blocked
    FOUR = auto()


FEAT_POINTS = {Feat.THREE: 100, Feat.BLOCK: 100, Feat.CHAIN: 150, Feat.DOUBLE: 200, Feat.FOUR: 200}
MAX_MULTIPLIER = 5
BALL_BONUS = MAX_MULTIPLIER * max(FEAT_POINTS.values())
FLOOR_POINTS = 2000  # times its number
SECOND_POINTS = 10


class Award(NamedTuple):
    feat: Feat
    multiplier: int

    @property
    def points(self) -> int:
        return FEAT_POINTS[self.feat] * self.multiplier


class Earnings(NamedTuple):
    """The points are those of a win now, and only a win keeps them."""

    awards: tuple[Award, ...]
    multiplier: int  # for the next feat
    bonus: int
    time: int
    floor: int

    @property
    def feats(self) -> int:
        return sum(award.points for award in self.awards)

    @property
    def total(self) -> int:
        return self.feats + self.bonus + self.time + self.floor


def earnings(match: Match, floor: Floor, multiplier: int) -> Earnings:
    """Counts seat 0's points. A feat raises the multiplier, and any other ball lowers it."""
    board, awards = Board.after(match.setup.opening), []
    balls_left, was_forcing = floor.scoring_balls, False
    for peg in match.moves[board.ball_count :]:
        before, board = board, board.drop(peg)
        if match.seat_of(before.turn) != 0:
            continue
        feat = _feat(before, board, was_forcing) if balls_left else None
        if feat:
            awards.append(Award(feat, multiplier))
        multiplier = min(MAX_MULTIPLIER, multiplier + 1) if feat else max(1, multiplier - 1)
        balls_left, was_forcing = max(0, balls_left - 1), bool(_forcing_cells(board))
    # Without the seconds that each ball adds to the clock, or more balls would earn more.
    seconds = max(0, int(floor.clock.seconds - match.thinking[0]))
    parts = balls_left * BALL_BONUS, seconds * SECOND_POINTS, floor.number * FLOOR_POINTS
    return Earnings(tuple(awards), multiplier, *parts)


def _forcing_cells(after: Board) -> int:
    """The cells that the side to move must block, since it has no four of its own."""
    if after.threats(after.turn) & after.playable:
        return 0
    return after.threats(after.turn.other) & after.playable


def _feat(before: Board, after: Board, was_forcing: bool) -> Feat | None:
    side, forcing = before.turn, _forcing_cells(after)
    if after.winner is not None:
        return Feat.FOUR
    if before.threats(side) & before.playable:  # a four was passed up
        return None
    if forcing.bit_count() > 1 or forcing << 16 & after.threats(side):
        return Feat.DOUBLE
    if forcing and was_forcing:
        return Feat.CHAIN
    if after.threats(side) & ~before.threats(side):
        return Feat.THREE
    return Feat.BLOCK if before.threats(side.other) & after.occupied else None
