"""The searches in plain Python: what the core is tested against, and what plays without it."""

from game.ai.search.budget import Budget
from game.ai.search.memory import Tables
from game.ai.search.reference.search import Search
from game.ai.search.reference.solver import Solver


class Reference:
    """A Searcher."""

    def __init__(self, budget: Budget, tables: Tables) -> None:
        solver = Solver(budget, tables.proofs)
        self.search = Search(budget, tables.estimates).search
        self.prove = solver.prove
        self.wins_within = solver.wins_within
