"""What the two sides of a game are called: "you" and "Lotte", and never a colour."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.actions import Seat
from game.engine.match import Match
from game.engine.names import name_key
from game.i18n import _, pgettext

_SHORT_NAME = 14


class Cast(NamedTuple):
    """The names of both sides. Without a game, make one by hand: `Cast(("", "Lotte"), you=0)`."""

    names: tuple[str, str]  # by seat
    you: int | None = None  # the seat of the one person who is spoken to

    def label(self, seat: int) -> str:
        """The name as it stands alone, on a card or above a column."""
        return pgettext("the player", "You") if seat == self.you else short_name(self.names[seat])

    def title(self, seat: int) -> str:
        """The whole name, for a player's own card. Only a lone guest has none, and is "You"."""
        return self.names[seat] or self.label(seat)

    def say(self, seat: int, to_you: str, about_them: str, **fields: object) -> str:
        """Fill in whichever of two translated sentences fits the seat that it is about.

        Verbs differ between "you" and a name, so each needs a whole sentence. In both,
        `{name}` is that seat's name and `{other}` the other seat's.
        """
        sentence = to_you if seat == self.you else about_them
        return sentence.format(name=self.title(seat), other=self.title(1 - seat), **fields)


def told_apart(seats: Sequence[Seat]) -> list[Seat]:
    """The same seats, but a program that has a person's name says what it is."""
    people = {name_key(it.name) for it in seats if not it.is_program}
    return [
        replace(it, name=_("Bot {name}").format(name=it.name))
        if it.is_program and name_key(it.name) in people
        else it
        for it in seats
    ]


def names_in(match: Match) -> list[str]:
    return [seat.name for seat in told_apart(match.setup.seats)]


def cast_of(match: Match, here: list[int] | None = None) -> Cast:
    """A person who is alone at this screen is "you". `here` are the seats of those present."""
    here = match.humans if here is None else here
    you = here[0] if len(here) == 1 else None
    one, other = (
        "" if seat.guest and index == you else seat.name
        for index, seat in enumerate(told_apart(match.setup.seats))
    )
    return Cast((one, other), you)


def short_name(name: str) -> str:
    """The name, cut to leave room for more on its line."""
    return name if len(name) <= _SHORT_NAME else name[: _SHORT_NAME - 1].rstrip() + "…"
