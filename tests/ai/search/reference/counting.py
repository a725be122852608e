from game.ai.search.budget import Budget, OutOfBudgetError


def count_node(budget: Budget) -> None:
    if budget.nodes_left <= 0 or budget.stop.is_set() or budget.seconds_left <= 0:
        raise OutOfBudgetError
    budget.nodes += 1
