"""Opponents that overlook what people overlook."""

from random import Random
from typing import NamedTuple

from game.ai import tactics
from game.ai.brain import Stop
from game.ai.classic import any_peg, best_peg, weigh_lines
from game.engine import Board, Line, LineKind
from game.engine.geometry import LINES_THROUGH, cells_of


class HumanLike(NamedTuple):
    """Plays by eye. Each field is its chance of noticing that thing on one move."""

    flat: float  # a line within a layer or up a peg
    rising: float
    corner_to_corner: float
    threat_above: float  # that a cell lies under the opponent's winning cell
    plan: float  # anything to build or to spoil, when nothing is urgent

    def choose(self, board: Board, rng: Random, stop: Stop, seconds: float | None = None) -> int:
        seen = {
            cell: [line for line in LINES_THROUGH[cell] if rng.random() < self._chance(line)]
            for cell in cells_of(board.playable)
        }
        for side in (board.turn, board.turn.other):
            balls = board.balls(side)
            for cell, lines in seen.items():
                if any((line.mask & balls).bit_count() == 3 for line in lines):
                    return cell % 16
        cells = board.playable
        if rng.random() < self.threat_above:
            cells = cells & ~tactics.under_threat(board) or cells
        if rng.random() >= self.plan:
            return any_peg(cells, rng)
        weights = (0, 1, 3, 0)
        values = {
            cell: weigh_lines(board, seen[cell], weights, weights) for cell in cells_of(cells)
        }
        return best_peg(values, 1, rng)

    def _chance(self, line: Line) -> float:
        if line.kind is LineKind.CORNER_TO_CORNER:
            return self.corner_to_corner
        return self.rising if line.rises else self.flat


ROOKIE = HumanLike(flat=0.75, rising=0.25, corner_to_corner=0.15, threat_above=0.1, plan=0.15)
AMATEUR = HumanLike(flat=0.97, rising=0.6, corner_to_corner=0.45, threat_above=0.55, plan=0.5)
