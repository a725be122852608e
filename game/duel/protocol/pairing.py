"""Who pairs with whom. Of two ids the higher one knocks, so drawing an id decides a lot."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from game.duel.protocol.message import MAX_SEEN, Kind, Message
from game.duel.protocol.transport import Visitor
from game.engine.names import name_key

_ID_STEP = 1 << 24
_PLAIN_IDS = range(0x80000000, 0xFFE00000)
# These lie above the plain ones, so that a client which knows no invitations does not knock at one.
_INVITING_IDS = range(0xFFE00000, 0xFFF00000)
# These lie higher still, so that a guest can knock at once while the inviter is away.
_ANSWERING_IDS = range(0xFFF00000, 1 << 32)


def suit(one: Message, other: Message) -> bool:
    """Whether the authors of two HELLOs may play each other."""
    return all(
        not hello.invited or name_key(hello.invited) == name_key(guest.name)
        for hello, guest in ((one, other), (other, one))
    )


def greeting(name: str, invited: str, waiting: Sequence[Message], rng: Random, at: str) -> Message:
    """Make the HELLO of somebody who finds these others waiting."""
    seen = tuple(other.sender for other in waiting[-MAX_SEEN:])
    hello = Message("", 0, 0, at, Kind.HELLO, name=name, seen=seen, invited=invited)
    suitable = [other for other in waiting if suit(hello, other)]
    ids = [value for other in suitable if (value := int(other.sender, 16)) > _ID_STEP]
    if inviter := next((other for other in suitable if other.invited), None):
        hello, drawn = replace(hello, invited=inviter.name), rng.choice(_ANSWERING_IDS)
    elif ids:  # With the lowest id the others knock, so no time is lost on one who has died.
        drawn = min(ids) - 1 - rng.randrange(_ID_STEP)
    else:
        drawn = rng.choice(_INVITING_IDS if invited else _PLAIN_IDS)
    return replace(hello, sender=f"{drawn:08X}")


def choose(own: Message, others: Sequence[Visitor], silent: Collection[str]) -> Message | None:
    """Choose someone who knocks here, or else the lowest id. `others` are sorted by id."""
    suitable = [other for other in others if suit(own, other.hello)]
    for other in suitable:
        if other.knocks_at == own.sender and other.hello.sender > own.sender:
            return other.hello
    waiting = (it.hello for it in suitable if it.second is None and it.hello.sender not in silent)
    lower = [hello for hello in waiting if hello.sender < own.sender]
    return next((hello for hello in lower if hello.invited), next(iter(lower), None))


def has_other_choice(own: Message, partner: str, others: Sequence[Visitor]) -> bool:
    """Whether somebody has come since, or is stuck at the same partner."""
    return any(
        other.knocks_at == partner or (other.second is None and other.hello.sender not in own.seen)
        for other in others
        if other.hello.sender != partner and suit(own, other.hello)
    )
