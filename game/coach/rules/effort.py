"""How much the coach may search.

It counts nodes, in tables of its own, so that it finds the same on every machine.
"""

from game.ai.brain import Stop
from game.ai.search.budget import Budget, OutOfBudgetError
from game.ai.search.memory import MEGABYTE, fresh_tables
from game.ai.search.searcher import Searcher, searcher


class Effort:
    def __init__(self, stop: Stop, seconds: float | None = None, megabytes: int = 32) -> None:
        """Past `seconds` every search is out of budget, as it is once stopped."""
        self._whole = Budget(stop, seconds)
        self._tables = fresh_tables(megabytes * MEGABYTE // 4, megabytes * MEGABYTE)

    def budget(self, nodes: float | None = None) -> Budget:
        whole = self._whole
        return Budget(whole.stop, whole.seconds_left, None if nodes is None else int(nodes))

    def engine(self, nodes: float | None = None) -> Searcher:
        return self.engine_on(self.budget(nodes))

    def engine_on(self, budget: Budget) -> Searcher:
        """Makes a searcher on a budget that several searches share."""
        return searcher(budget, self._tables)

    def check(self) -> None:
        """Raises OutOfBudgetError if the work was cut short, so that nothing partial is used."""
        if self._whole.stop.is_set() or self._whole.seconds_left <= 0:
            raise OutOfBudgetError


def is_spent(budget: Budget) -> bool:
    return budget.nodes_left <= 0 or budget.seconds_left <= 0
