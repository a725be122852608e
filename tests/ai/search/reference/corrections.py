"""How far searches have ended from the network's estimates, as core/experience.h keeps that."""

from collections import defaultdict

from game.ai.search.lines import scramble
from game.ai.search.position import Position


def within(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


class Corrections:
    def __init__(self) -> None:
        self._sixteenths: defaultdict[tuple[int, int], int] = defaultdict(int)

    def of(self, position: Position) -> int:
        return self._sixteenths[_key(position)] >> 4

    def learn(self, position: Position, surprise: int, plies: int) -> None:
        key, step = _key(position), within(surprise, 400) * min(plies + 1, 12) * 6 >> 6
        self._sixteenths[key] = within(self._sixteenths[key] + step, 9000)


def _key(position: Position) -> tuple[int, int]:
    threats = scramble(scramble(position.my_threats) + position.your_threats)
    return position.balls & 1, threats % 4096
