"""The network: a wide layer over what is on the board, then a value and an order of the moves.

Python has no vectors, but it adds long integers quickly. So a row of weights is one integer with a
lane of 32 bits for each unit, and adding two of them adds all lanes at once.
"""

import struct
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from operator import mul

from game.ai.search import weights as layout
from game.ai.search.position import Position
from game.ai.search.weights import FULLY_ON, NARROW, WIDTH
from game.engine.geometry import PEG_A1, PEGS, cells_of
from tests.ai.search.reference.tactics import CROSS_LINES, Attacks

_HALF_LANE = 1 << 31


@cache
def _halves(lanes: int) -> int:
    return sum(_HALF_LANE << 32 * lane for lane in range(lanes))


def _packed(numbers: Sequence[int]) -> int:
    halves = _halves(len(numbers))
    return (int.from_bytes(struct.pack(f"<{len(numbers)}i", *numbers), "little") ^ halves) - halves


def _units(packed: int, lanes: int, shift: int) -> list[int]:
    """Each lane's sum, scaled and clipped."""
    # With half a lane added, no negative lane borrows from its neighbour.
    halves = _halves(lanes)
    sums = struct.unpack(f"<{lanes}i", (packed + halves ^ halves).to_bytes(4 * lanes, "little"))
    top = FULLY_ON << shift
    return [0 if total < 0 else FULLY_ON if total > top else total >> shift for total in sums]


class _Head:
    """The layers that belong to one side to move."""

    def __init__(self, fields: dict[str, tuple[int, ...]]) -> None:
        narrow, policy = fields["narrow"], fields["policy"]
        self.narrow = [
            _packed(narrow[unit // 4 * 4 * NARROW + unit % 4 :: 4][:NARROW])
            for unit in range(WIDTH)
        ]
        self.narrow_bias = _packed(fields["narrow_bias"])
        self.policy = [policy[start : start + WIDTH] for start in range(0, len(policy), WIDTH)]
        self.policy_bias = fields["policy_bias"]
        self.value, self.value_bias = fields["value"], fields["value_bias"][0]


class Network:
    def __init__(self, data: bytes) -> None:
        offset = 2 * WIDTH * layout.INPUTS
        # Packed when first used: all at once would delay the first move.
        self._row = cache(lambda i: _packed(struct.unpack_from(f"<{WIDTH}h", data, 2 * WIDTH * i)))
        self._heads = []
        for _side in range(2):
            fields = {}
            for name, code, count in layout.HEAD_FIELDS:
                fields[name] = struct.unpack_from(f"<{count}{code}", data, offset)
                offset += count * struct.calcsize(code)
            self._heads.append(_Head(fields))
        self._patterns = [list(_line_inputs(side)) for side in range(2)]

    def first_layer(self, position: Position) -> list[int]:
        """The units of the wide layer."""
        total = sum(map(self._row, self.inputs(position)))
        return _units(total, WIDTH, layout.SUM_SHIFT)

    def estimate(self, position: Position, units: list[int]) -> int:
        head = self._heads[position.balls & 1]
        total = sum(map(mul, units, head.narrow), head.narrow_bias)
        narrow = _units(total, NARROW, layout.NARROW_SHIFT)
        value: int = sum(map(mul, narrow, head.value), head.value_bias) >> layout.VALUE_SHIFT
        return max(-4000, min(4000, value))

    def rank_moves(
        self, position: Position, units: list[int], moves: int, attacks: Attacks
    ) -> list[tuple[int, int]]:
        """Rank and cell of each move, best first. A rank is 64 times a log-probability."""
        head, ranked = self._heads[position.balls & 1], []
        for cell in cells_of(moves):
            kind = 2 if attacks.forcing >> cell & 1 else attacks.building >> cell & 1
            output = 64 * kind + cell
            total = sum(map(mul, units, head.policy[output]), head.policy_bias[output])
            ranked.append((total >> layout.POLICY_SHIFT, cell))
        return sorted(ranked, reverse=True)

    def inputs(self, position: Position) -> list[int]:
        """Each peg's stack, each threat, and each open line's one or two balls."""
        first, second = sides = position.sides
        threats = position.my_threats, position.your_threats
        inputs = []
        for peg in PEGS:
            # A 1 above the top ball, and below it a 1 for each ball of the side that began.
            layers = 2 * (first >> peg & PEG_A1) + (second >> peg & PEG_A1)
            inputs.append(peg * layout.STACKS + (layers * 0x0001_0002_0004_0008 >> 48 & 31) + 1)
        for side, (balls, others) in enumerate((sides, sides[::-1])):
            for cell in cells_of(threats[side ^ position.balls & 1]):
                inputs.append(layout.THREAT_INPUTS + 64 * side + cell)
            inputs += [
                patterns[line & balls]
                for line, patterns in self._patterns[side]
                if not line & others and line & balls in patterns
            ]
        return inputs


def _line_inputs(side: int) -> Iterator[tuple[int, dict[int, int]]]:
    """Each line, and the input for each way to have one or two balls in it."""
    for number, line in enumerate(CROSS_LINES):
        start = layout.LINE_INPUTS + (side * len(CROSS_LINES) + number) * layout.PATTERNS
        patterns = {
            1 << line.cells[low] | 1 << line.cells[high]: start + high * (high + 1) // 2 + low
            for low, high in combinations_with_replacement(range(4), 2)
        }
        yield line.mask, patterns


@cache
def shipped_network() -> Network:
    return Network(layout.shipped_weights()[:])
