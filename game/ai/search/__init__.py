"""The search: rungs 8 to 10, hints and the exact solver. docs/engine.md explains it."""

from game.ai.search.brains import champion, expert, hint, master
from game.ai.search.searcher import core_name
from game.ai.search.solving import Solution, solve

__all__ = ["Solution", "champion", "core_name", "expert", "hint", "master", "solve"]
