"""The opponents, weakest first. A new one is a Brain, a row here, and a portrait."""

from collections.abc import Callable
from typing import NamedTuple

from game.ai import classic, humanlike, search
from game.ai.brain import Brain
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
        """A rung that plays by the clock is weaker without the compiled core, and scores less."""
        return self.rung - (self.id == "champion" and search.core_name() is None)

    @property
    def description(self) -> str:
        if self.scoring_rung < self.rung:
            return _("Weaker without the compiled core: scores as rung 9.")
        return _(self.style)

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
    Opponent(8, "expert", "Vega", N_("Looks a few moves ahead, with a trained eye."),
             search.expert),
    Opponent(9, "master", "Orsolo", N_("Sees far, and knows what layer 3 is worth."),
             search.master),
    Opponent(10, "champion", "Tetra", N_("Full strength. Plays the ending perfectly."),
             search.champion),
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
