"""What a win is worth."""

from enum import Flag, auto
from typing import NamedTuple

from game.engine.geometry import Line, LineKind
from game.engine.match import Match

POINTS_A_BALL = 200  # for each of the 32 that the winner did not need
LINE_BONUS = {
    LineKind.ROW: 0,
    LineKind.COLUMN: 0,
    LineKind.PEG: 0,
    LineKind.DIAGONAL: 300,
    LineKind.RISING_ROW: 600,
    LineKind.RISING_COLUMN: 600,
    LineKind.CORNER_TO_CORNER: 1000,
}


class Score(NamedTuple):
    """The parts. All but the first stay under 10000 together, so a higher rung always wins."""

    opponent: int
    balls_left: int
    line: int
    moved_second: int
    tempo: int

    @property
    def total(self) -> int:
        return sum(self)


def best_line(match: Match) -> Line | None:
    return max(match.board.winning_lines, key=lambda line: LINE_BONUS[line.kind], default=None)


def rung_beaten(match: Match) -> int:
    """The rung that a human beat without help, or 0."""
    if match.assisted or match.winner not in match.humans:
        return 0
    return max(seat.rung for seat in match.setup.seats)


def score(match: Match) -> Score | None:
    """The score of the human who made four in a line; None for any other game."""
    line, seat = best_line(match), match.winner
    if line is None or seat is None or seat not in match.humans:
        return None
    side = match.side_of(seat)
    balls = match.board.balls(side).bit_count()
    own_moves = max(1, balls - len(match.setup.opening[side::2]))
    return Score(
        opponent=10000 * rung_beaten(match),
        balls_left=POINTS_A_BALL * (32 - balls),
        line=LINE_BONUS[line.kind],
        moved_second=500 * side,
        tempo=round(20000 / (10 + match.thinking[seat] / own_moves)),
    )


class Stars(Flag):
    """What a win without help earns against a program. Saved games hold the values."""

    WIN = auto()
    SECOND = auto()  # the opponent began
    RISING = auto()  # with a rising line


def stars_for(match: Match) -> Stars:
    """The stars that this game is worth, whether or not its winner had them already."""
    if not rung_beaten(match):
        return Stars(0)
    stars = Stars.WIN
    if match.winner != match.setup.starter:
        stars |= Stars.SECOND
    return stars | Stars.RISING if any(it.rises for it in match.board.winning_lines) else stars
