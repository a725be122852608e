"""The old window's and terminal's way into wording/coach.py, until they have moved over."""

from game.coach.review import Evaluation
from game.engine.match import Match
from game.wording import coach
from game.wording.coach import on_mistake

__all__ = ["on_mistake", "on_position"]


def on_position(match: Match, evaluation: Evaluation) -> str:
    return coach.on_position(evaluation, coach.players(match))
