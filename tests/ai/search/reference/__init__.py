"""The searches in plain Python: the oracle that the core is tested against."""

from game.ai.search.budget import Budget
from game.ai.search.memory import Tables
from tests.ai.search.reference.search import Search
from tests.ai.search.reference.solver import Solver


class Reference:
    """Answers the same questions as a Searcher."""

    def __init__(self, budget: Budget, tables: Tables) -> None:
        solver = Solver(budget, tables.proofs)
        self.search = Search(budget, tables.estimates).search
        self.prove = solver.prove
        self.wins_within = solver.wins_within
