"""All that is said under one id: a handshake with one partner, then a series.

    higher id   HELLO  KNOCK           CONFIRM
    lower id    HELLO         ACCEPT            CONFIRM

Nothing is ever taken back, so the two are paired exactly if both have confirmed.
"""

from collections.abc import Sequence
from contextlib import suppress

from game.duel.protocol.message import CLOSING, Kind, Message, comes_next
from game.duel.protocol.series import Series
from game.i18n import _
from game.sharing.envelope import MessageError

HANDSHAKE_LENGTH = 3  # Each side sends this many messages.


class Conversation:
    def __init__(self, hello: Message) -> None:
        self.me = hello.sender
        self.sent = [hello]
        self.heard: list[Message] = []
        self.series: Series | None = None
        self.chat: list[Message] = []  # These are both sides' messages that have new words.

    def name_of(self, message: Message) -> str:
        return (self.sent if message.sender == self.me else self.heard)[0].name

    @property
    def partner(self) -> str | None:
        return self.heard[0].sender if self.heard else None

    @property
    def game(self) -> int:
        return len(self.series.games) if self.series else 0

    @property
    def is_bound(self) -> bool:
        return self._has_confirmed(self.sent)

    @property
    def is_invitation(self) -> bool:
        """An invitation stands while either side is away, even before the two are bound."""
        return any(messages[0].invited for messages in (self.sent, self.heard) if messages)

    @property
    def has_closed(self) -> bool:
        return self.sent[-1].kind in CLOSING

    @property
    def partner_has_closed(self) -> bool:
        return bool(self.heard) and self.heard[-1].kind in CLOSING

    @property
    def is_refused(self) -> bool:
        """The partner has chosen someone else, or withdrawn."""
        return self.series is None and self._agreed < len(self.heard) - 1

    @property
    def is_closed(self) -> bool:
        return self.has_closed or self.partner_has_closed or self.is_refused

    @property
    def leftovers(self) -> tuple[tuple[str, int], ...]:
        """The ids, with their counts of messages, whose files nobody will read again."""
        own = ((self.me, len(self.sent)),)
        if not self.is_closed:
            return ()
        if self.partner and self._agreed and (self.partner_has_closed or self.is_refused):
            return (*own, (self.partner, len(self.heard)))
        # After an ACCEPT or a CONFIRM the partner may be bound, and must get to read the goodbye.
        promised = any(message.kind in (Kind.ACCEPT, Kind.CONFIRM) for message in self.sent)
        return () if promised else own

    def affects_game_from(self, number: int) -> bool:
        """Whether the own messages from this number on may tell of a move or an ending."""
        if self.partner_has_closed:
            return False
        # A partner who has moved since has read our moves.
        answered = max(
            ((it.game, it.balls) for it in self.heard if it.kind is Kind.MOVE), default=(0, 0)
        )
        return any(
            it.kind is not Kind.MOVE or (it.game, it.balls) > answered
            for it in self.sent[number:]
            if it.game == self.game and it.kind in (Kind.MOVE, Kind.RESIGN, Kind.ABORT)
        )

    def step_due(self) -> Kind | None:
        """The handshake message that this side now owes."""
        if self.partner is None or self.is_closed or len(self.sent) >= HANDSHAKE_LENGTH:
            return None
        knocks = self.me > self.partner
        if self._agreed + knocks < len(self.sent):
            return None
        if len(self.sent) == 2:
            return Kind.CONFIRM
        return Kind.KNOCK if knocks else Kind.ACCEPT

    def add(self, message: Message) -> None:
        """Take the next message of either side. Raises MessageError and then changes nothing."""
        own = message.sender == self.me
        messages = self.sent if own else self.heard
        if not comes_next(message, messages):
            raise MessageError(_("this message is out of sequence"), 1)
        # An offer read after the goodbye starts no game.
        if self.series and not (self.has_closed and message.kind is Kind.REMATCH):
            self.series.apply(message)
        is_repeated = message.kind is Kind.MOVE and message.text == text_since_move(messages)
        if message.text and not is_repeated:
            self.chat.append(message)
        messages.append(message)
        if self.series is None and self.is_bound and self._agreed == 2:
            self._pair()

    def _pair(self) -> None:
        lower = self.sent if self.me < self.heard[0].sender else self.heard
        self.series = Series((self.sent[0], self.heard[0]), lower[2].at)
        for message in self.sent[HANDSHAKE_LENGTH:]:
            self.series.apply(message)

    @property
    def _agreed(self) -> int:
        """How many steps of the handshake the partner has made with this id."""
        if len(self.heard) < 2 or self.heard[1].partner != self.me:
            return 0
        if self.heard[1].kind is not (
            Kind.ACCEPT if self.me > self.heard[0].sender else Kind.KNOCK
        ):
            return 0
        return 2 if self._has_confirmed(self.heard) and self.heard[2].partner == self.me else 1

    @staticmethod
    def _has_confirmed(messages: list[Message]) -> bool:
        return len(messages) >= HANDSHAKE_LENGTH and messages[2].kind is Kind.CONFIRM


def text_since_move(messages: Sequence[Message]) -> str:
    """Find the latest words that one side has sent in this game since its last move."""
    for message in reversed(messages):
        if message.kind in (Kind.MOVE, Kind.REMATCH):
            break
        if message.text:
            return message.text
    return ""


def continued(talk: Conversation | None, message: Message, own: bool) -> Conversation:
    """The conversation with one more message. An own HELLO begins a new one."""
    if own and message.kind is Kind.HELLO:
        return Conversation(message)
    if talk is None or own != (message.sender == talk.me):
        raise MessageError(_("this message is out of sequence"), 1)
    talk.add(message)
    return talk


def interleave(sent: Sequence[Message], heard: Sequence[Message]) -> list[tuple[Message, bool]]:
    """Both sides' messages, each with whether it is ours, in an order that `continued` takes.

    Raises MessageError if one of ours answers something that is not among those heard.
    """
    talk, history = Conversation(sent[0]), [(sent[0], True)]
    while len(talk.sent) < len(sent):
        # The handshake goes step by step; after it, hear all that fits before speaking.
        may_hear = talk.series or len(talk.heard) < min(len(talk.sent), HANDSHAKE_LENGTH)
        if may_hear and len(talk.heard) < len(heard):
            with suppress(MessageError):
                talk.add(message := heard[len(talk.heard)])
                history.append((message, False))
                continue
        message = sent[len(talk.sent)]
        if talk.series is None and message.game:
            raise MessageError(_("this message is out of sequence"), 1)
        talk.add(message)
        history.append((message, True))
    return history
