"""The opponents, weakest first. A new one is a Brain, a row here, and a portrait."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from game.ai import classic, humanlike
from game.ai.brain import Brain, Stop
from game.engine import Board
from game.engine.actions import Seat
from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import N_, _


class Opponent(NamedTuple):
    rung: int
    id: str  # stored in journals, so it never changes
    name: str
    style: str  # one line on how it plays
    brain: Callable[[], Brain]

    @property
    def scoring_rung(self) -> int:
        return self.rung

    def seat(self) -> Seat:
        return Seat(self.name, self.id, self.scoring_rung)


# fmt: off
LADDER = (
    Opponent(1, "classic1", "Pip", N_("Drops its balls anywhere at all."),
             lambda: classic.CLASSIC1),
    Opponent(2, "rookie", "Lotte", N_("Sees flat lines, but rarely rising ones."),
             lambda: humanlike.ROOKIE),
    Opponent(3, "amateur", "Otto", N_("Pays attention, but still slips now and then."),
             lambda: humanlike.AMATEUR),
    Opponent(4, "classic2", "Bruno", N_("Never misses a four, and loves making threes."),
             lambda: classic.CLASSIC2),
    Opponent(5, "classic4", "Mira", N_("Attacks, and sees double threats coming."),
             lambda: classic.CLASSIC4),
    Opponent(6, "classic5", "Kasimir", N_("Builds patiently and spoils your plans early."),
             lambda: classic.CLASSIC5),
    Opponent(7, "classic3", "Hedda", N_("Weighs every open line, hers and yours."),
             lambda: classic.CLASSIC3),
)
# fmt: on

STRENGTHS = {N_("easy"): "classic1", N_("medium"): "classic2", N_("hard"): "classic3"}


def find_opponent(word: str) -> Opponent:
    """By id, by one of the three strengths, or by rung."""
    wanted = STRENGTHS.get(word.lower(), word.lower())
    for opponent in LADDER:
        if wanted in (opponent.id, str(opponent.rung)):
            return opponent
    ids = ", ".join([*(opponent.id for opponent in LADDER), *STRENGTHS])
    message = _("there is no opponent '{word}'; choose from {ids}")
    raise InputError(message.format(word=excerpt(word), ids=ids))


def known_opponent(opponent_id: str | None) -> Opponent:
    """For a stored id, which may be from a later release: then the strongest stands in."""
    return next((opponent for opponent in LADDER if opponent.id == opponent_id), LADDER[-1])


def hint(board: Board, rng: Random, stop: Stop) -> int:
    return classic.CLASSIC3.choose(board, rng, stop)
