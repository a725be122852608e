"""The opponents, weakest first. A new one is a Brain, a row here, a portrait and sayings."""

import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import NamedTuple

from game.ai.brain import Brain
from game.engine.actions import Seat
from game.engine.names import excerpt
from game.errors import InputError
from game.i18n import N_, _

SPARRING = "sparring"  # the id of the partner who has no rung of its own
LEVELS = range(190, 3101)  # its ratings, from the first stage in sparring.py to the last
NEWCOMER_RATING = 1000


class Opponent(NamedTuple):
    rung: int  # for the sparring partner, the rung below its rating
    id: str  # stored in saved games, so it never changes
    name: str
    rating: int  # from `python build/run.py measure.ladder rungs`
    style: str  # one line on how it plays
    brain: Callable[[], Brain]
    timed: bool = False  # it thinks by the clock, and not for a fixed number of nodes

    @property
    def description(self) -> str:
        return _(self.style)

    @property
    def word(self) -> str:
        """The text that `known_opponent` turns back into this opponent, at this level."""
        return f"{self.id}:{self.rating}" if self.id == SPARRING else self.id

    def against(self, rating: float) -> "Opponent":
        """This opponent for a player of this rating. Only the sparring partner adapts."""
        return sparring_partner(rating) if self.id == SPARRING else self

    def seat(self) -> Seat:
        level = self.rating if self.id == SPARRING else None
        return Seat(self.name, self.id, self.rung, level)


def _brain(module: str, name: str) -> Callable[[], Brain]:
    """Imports a brain of `game.ai` when it is first needed, so that the game starts sooner."""

    def load() -> Brain:
        found = getattr(import_module(f"game.ai.{module}"), name)
        brain: Brain = found() if callable(found) else found
        return brain

    return load


# fmt: off
LADDER = (
    Opponent(1, "classic1", "Pip", 190, N_("Plays anywhere at all."),
             _brain("classic", "CLASSIC1")),
    Opponent(2, "rookie", "Lotte", 800, N_("Sees flat lines, but rarely rising ones."),
             _brain("humanlike", "ROOKIE")),
    Opponent(3, "amateur", "Otto", 1190, N_("Pays attention, but still slips now and then."),
             _brain("humanlike", "AMATEUR")),
    Opponent(4, "classic2", "Bruno", 1670, N_("Never misses a four, and loves making threes."),
             _brain("classic", "CLASSIC2")),
    Opponent(5, "classic4", "Mira", 1850, N_("Attacks, and sees double threats coming."),
             _brain("classic", "CLASSIC4")),
    Opponent(6, "classic5", "Kasimir", 1910, N_("Builds patiently and spoils your plans early."),
             _brain("classic", "CLASSIC5")),
    Opponent(7, "classic3", "Hedda", 2000, N_("Weighs every open line, hers and yours."),
             _brain("classic", "CLASSIC3")),
    Opponent(8, "expert", "Vega", 2400, N_("Looks a few moves ahead, with a trained eye."),
             _brain("search", "expert")),
    Opponent(9, "master", "Orsolo", 2940, N_("Sees far, and knows what layer 3 is worth."),
             _brain("search", "master")),
    Opponent(10, "champion", "Tetra", 3430, N_("Full strength. Plays the ending perfectly."),
             _brain("search", "champion"), timed=True),
)
# fmt: on

STRENGTHS = {N_("easy"): "classic1", N_("medium"): "classic2", N_("hard"): "classic3"}


def sparring_partner(rating: float = NEWCOMER_RATING) -> Opponent:
    """The sparring partner at the level nearest to this rating."""
    level = min(max(round(rating), LEVELS[0]), LEVELS[-1])
    rung = max((opponent.rung for opponent in LADDER if opponent.rating <= level), default=1)
    style = N_("Plays at your level, and slips as people do.")
    return Opponent(rung, SPARRING, "Echo", level, style, partial(_sparring_brain, level))


def _sparring_brain(level: int) -> Brain:
    from game.ai.sparring import Sparring

    return Sparring.at(level)


def find_opponent(word: str) -> Opponent:
    """The opponent that a user names: by id, strength or rung, or as `sparring:RATING`."""
    wanted = STRENGTHS.get(word.lower(), word.lower())
    by_rung = {str(opponent.rung): opponent for opponent in LADDER}
    if opponent := opponent_named(wanted) or by_rung.get(wanted):
        return opponent
    sparring = f"{SPARRING}, {SPARRING}:{LEVELS[0]} … {SPARRING}:{LEVELS[-1]}"
    ids = ", ".join([*(opponent.id for opponent in LADDER), *STRENGTHS, sparring])
    message = _("there is no opponent '{word}'; choose from {ids}")
    raise InputError(message.format(word=excerpt(word), ids=ids))


def known_opponent(word: str | None) -> Opponent:
    """The opponent of a stored id. Raises InputError for one that this release lacks."""
    if opponent := opponent_named(word):
        return opponent
    message = _("This version of Fourfall has no opponent '{word}'.")
    raise InputError(message.format(word=excerpt(word or "")))


def remembered_opponent(word: str | None) -> Opponent:
    """The opponent that a setting proposes. An unknown id gives way to a newcomer's opponent."""
    return opponent_named(word) or known_opponent("rookie")


def opponent_named(word: str | None) -> Opponent | None:
    """The opponent of a stored id; None if there is none, as for an id of a later release."""
    if word == SPARRING:
        return sparring_partner()
    found = re.fullmatch(SPARRING + ":([0-9]{1,4})", word or "")
    if found and int(found[1]) in LEVELS:
        return sparring_partner(int(found[1]))
    return next((opponent for opponent in LADDER if opponent.id == word), None)


def opponent_at(seat: Seat) -> Opponent:
    """The program in a seat, at the level that it was seated with."""
    return known_opponent(seat.opponent).against(seat.rating or NEWCOMER_RATING)


def rating_of(seat: Seat) -> int:
    """The rating of the program in a seat.

    An unknown one counts as the rung that it was seated on, and so does the champion: releases
    1.0 and 1.1 seated it on rung 9 where they had no compiled core.
    """
    opponent = opponent_named(seat.opponent)
    if opponent and not opponent.timed:
        return opponent_at(seat).rating
    return next((it.rating for it in LADDER if it.rung == seat.rung), LADDER[-1].rating)


def allowed_rungs(seat: Seat) -> range:
    """The rungs that a program's seat may score as: its own, or a lower one from an old release."""
    top = opponent_at(seat) if opponent_named(seat.opponent) else LADDER[-1]
    return range(1, top.rung + 1)
