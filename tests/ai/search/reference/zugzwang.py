"""What the search knows without searching. core/reduced.h and core/pairing.h explain the rules."""

from functools import reduce
from operator import or_

from game.ai.search.position import Position
from game.engine.geometry import ALL_CELLS, BOTTOM_LAYER, PEG_A1, cells_of
from tests.ai.search.reference.tactics import CROSS_LINES

STILL_OPEN, CANNOT_WIN, LOSES = range(3)
_LINES = [line.mask for line in CROSS_LINES]
_LAYERS = [BOTTOM_LAYER << 16 * layer for layer in range(4)]


def _above(cells: int) -> int:
    return (cells << 16 | cells << 32 | cells << 48) & ALL_CELLS


def _pegs(cells: int) -> int:
    """Every cell of the pegs that these cells are on."""
    return sum(PEG_A1 << peg for peg in {cell % 16 for cell in cells_of(cells)})


def _lowest(cells: int, count: int) -> int:
    return sum(1 << cell for cell in list(cells_of(cells))[:count])


class Stakes:
    """What is left to play for in a position."""

    def __init__(self, position: Position) -> None:
        mine, yours, my_threats, your_threats, _balls = self._position = position
        self._empty = ALL_CELLS & ~(mine | yours)
        stacked = my_threats & my_threats << 16 | your_threats & your_threats << 16
        beyond = _above(my_threats & your_threats | stacked)
        reachable = self._empty & ~beyond
        self._my_threats, self._your_threats = my_threats & reachable, your_threats & reachable
        self._my_lines = [line for line in _LINES if not line & (yours | my_threats | beyond)]
        your_lines = [line for line in _LINES if not line & (mine | your_threats | beyond)]
        self._my_pegs = reachable & _LAYERS[3] & ~_pegs(yours)
        your_pegs = reachable & _LAYERS[3] & ~_pegs(mine)
        stakes = self._my_threats | self._your_threats | self._my_pegs | your_pegs
        stakes = reduce(or_, self._my_lines + your_lines, stakes)
        self._spare = self._empty & ~_pegs(stakes & self._empty)

    def distinct_moves(self, moves: int) -> int:
        """Of the moves that only pass, one is kept, and only if their number is odd."""
        passes = moves & self._spare
        return moves ^ passes | _lowest(passes, self._spare.bit_count() & 1)

    def outlook(self) -> int:
        high = list(cells_of(self._your_threats & _LAYERS[2] & ~self._position.playable))
        if self._position.balls & 1:
            if any(self._follow(1 << cell) == LOSES for cell in high):
                return LOSES
            return STILL_OPEN if self._my_lines or self._my_threats | self._my_pegs else CANNOT_WIN
        if len(high) > 1 and self._follow(1 << high[0] | 1 << high[-1]) == LOSES:
            return LOSES
        return self._follow(0)

    def _follow(self, shifted: int) -> int:
        """The outlook if the other side answers each ball on top of it, or in an agreed pair."""
        position, empty, shifted_pegs = self._position, self._empty, _pegs(shifted)
        upper = (_LAYERS[1] | _LAYERS[3]) ^ shifted_pegs
        needed = shifted_pegs | (position.your_threats | self._my_pegs) >> 16
        self._sure = upper & empty & ~position.playable
        self._odd, self._even = position.playable & upper, position.playable & ~upper & ~needed
        self._pairs: list[int] = []
        while True:
            sure = self._sure
            denied = sure | _above(sure & position.your_threats)
            if self._my_threats & ~denied:
                return STILL_OPEN
            completed = [line for line in _LINES if not line & (position.mine | empty & ~sure)]
            for line in self._my_lines:
                too_late = any(
                    all(line & _above(1 << cell) for cell in cells_of(other & empty))
                    for other in completed
                )
                stopped = any(line & pair == pair for pair in self._pairs)
                if not (line & denied or too_late or stopped or self._pair(line, shifted_pegs)):
                    return STILL_OPEN
            if self._sure == sure:
                return LOSES if completed or sure & position.your_threats else CANNOT_WIN

    def _pair(self, line: int, shifted_pegs: int) -> bool:
        odd, even = line & self._odd, line & self._even
        raised = line & (self._odd & ~shifted_pegs) << 16
        if odd.bit_count() > 1:
            pair = _lowest(odd, 2)
        elif odd and even:
            pair = odd | _lowest(even, 1)
            self._sure &= ~((pair ^ odd) << 16)
        elif even.bit_count() > 1 or raised.bit_count() > 1:
            pair = _lowest(even if even.bit_count() > 1 else raised, 2)
            self._odd &= ~(pair >> 16)
            self._sure &= ~(pair << 16)
            self._pairs.append(pair << 16)
        else:
            return False
        self._odd &= ~pair
        self._even &= ~pair
        self._pairs.append(pair)
        return True
