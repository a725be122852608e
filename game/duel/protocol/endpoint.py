"""One side of the protocol, without I/O: requests go to a transport, responses come back."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from game.duel.protocol import pairing
from game.duel.protocol.conversation import Conversation, continued, interleave, text_since_move
from game.duel.protocol.message import MAX_NUMBER, Kind, Message
from game.duel.protocol.series import Series
from game.duel.protocol.transport import Request, Response, Visitor
from game.duel.protocol.wire import MAX_MILLIS, clean_text
from game.engine.conditions import ConditionalLine, check_lines
from game.errors import InputError
from game.i18n import _
from game.sharing.envelope import Fault, MessageError

HANDSHAKE_PATIENCE = 120.0
LONGEST_HANDSHAKE_STEP = 1800.0  # some mounts take five minutes to show a file, each way
# From here on only what a running game needs is said, so that it can always be finished.
LAST_OPTIONAL_NUMBER = MAX_NUMBER - 50

# A message, and whether it is this side's own.
HistoryItem = tuple[Message, bool]


class Endpoint:
    """Speaks for one side. `keep` is given every message before it shows in a request.

    What it was given, passed back as `history`, restores the endpoint. Commands that the rules
    do not allow now raise InputError.
    """

    def __init__(
        self,
        name: str,
        rng: Random,
        stamp: Callable[[], str],
        keep: Callable[[HistoryItem], None],
        history: Iterable[HistoryItem] = (),
        *,
        archive: bool = True,
        invited: str = "",
        by_link: bool = False,
    ) -> None:
        self._name, self._rng, self._stamp, self._keep = name, rng, stamp, keep
        self._archive, self._invited = archive, invited
        # A link has one possible partner, so its handshake is never given up or begun again.
        self._by_link = by_link
        self._patience = HANDSHAKE_PATIENCE
        self._silent_since: float | None = None  # This times the partner in a handshake.
        self._is_impatient = False
        self._silent: set[str] = set()  # These ids have let a handshake run out.
        self.has_given_up = False
        self.talk: Conversation | None = None
        self.waiting: tuple[Message, ...] = ()  # These are the other players' HELLOs.
        self.fault: Fault | None = None
        for message, own in history:
            self.talk = continued(self.talk, message, own)

    @property
    def series(self) -> Series | None:
        return self.talk.series if self.talk else None

    @property
    def seat(self) -> int:
        """This side's seat in the series."""
        return self.series.ids.index(self.talk.me) if self.talk and self.series else 0

    @property
    def is_closed(self) -> bool:
        """Whether the duel has ended for good. A handshake that fails is merely begun again."""
        is_final = self.series is not None or self._by_link
        return self.has_given_up or bool(self.talk and is_final and self.talk.is_closed)

    @property
    def can_say_more(self) -> bool:
        """Whether there is room for messages that no game depends on."""
        talk = self.talk
        if talk is None or not talk.is_bound or talk.is_closed:
            return False
        return max(len(talk.sent), len(talk.heard)) <= LAST_OPTIONAL_NUMBER

    @property
    def request(self) -> Request:
        talk = self.talk
        if talk is None:
            return Request(last=self.has_given_up)
        return Request(
            tuple(talk.sent),
            talk.partner,
            len(talk.heard),
            talk.is_bound,
            look=self._is_impatient and not talk.is_bound,
            last=talk.is_closed,
            tidy=talk.leftovers,
            archive=self._archive and talk.series is not None,
        )

    def take(self, response: Response, now: float) -> None:
        """Act on a response. One to an earlier request is passed over."""
        if response.problem or response.request != self.request:
            return
        if response.transcript:
            self._recall(*response.transcript)
            return
        talk = self.talk
        # Once a handshake is withdrawn, only the partner may clear the goodbye away.
        withdrawn = talk and talk.has_closed and talk.series is None
        if talk and talk.partner and not response.request.tidy and not withdrawn:
            self._listen(talk, response, now)
        if talk and response.request.last:
            if response.request == self.request and not self.is_closed:
                self.talk, self.fault = None, None
                self._silent_since, self._is_impatient = None, False
        elif talk and not talk.partner and response.partner_gone:
            self._say(Kind.BYE)
        elif response.visitors is not None and not (self.has_given_up or response.request.partner):
            self._look_around(self._others(response.visitors))

    def move(
        self, peg: int, seconds: float = 0.0, lines: Sequence[ConditionalLine] = (), text: str = ""
    ) -> None:
        board = self._running().match.board.drop(peg)
        check_lines(board, lines)
        millis = min(MAX_MILLIS, max(0, round(1000 * seconds)))
        assert self.talk
        self._say(
            Kind.MOVE,
            balls=board.ball_count,
            peg=peg,
            millis=millis,
            lines=tuple(lines),
            # A client may show only the words that come with a move, so it repeats the latest.
            text=clean_text(text) or text_since_move(self.talk.sent),
        )

    def chat(self, text: str) -> None:
        """Send words without a move. They travel in a BACK, which every client expects."""
        self._running()
        if self.can_say_more and (text := clean_text(text)):
            self._say(Kind.BACK, text=text)

    def resign(self) -> None:
        self._say(Kind.RESIGN, balls=len(self._running().match.moves))

    def offer_rematch(self) -> None:
        self._running()
        if not self.can_say_more:
            raise InputError(_("this series has used up its messages; start a new duel"))
        self._say(Kind.REMATCH)

    def come_back(self) -> None:
        """Say what was still owed when this side last stopped."""
        talk = self.talk
        if talk is None or talk.is_closed:
            return
        is_unchanged = (talk.sent[0].name, talk.sent[0].invited) == (self._name, self._invited)
        if not (is_unchanged or talk.is_bound or talk.is_invitation):
            self._say(Kind.BYE)
        self._shake_hands(talk)
        self.tell_presence(away=False)

    def tell_presence(self, *, away: bool) -> None:
        if self.talk and self.can_say_more and away != (self.talk.sent[-1].kind is Kind.AWAY):
            self._say(Kind.AWAY if away else Kind.BACK)

    def close(self) -> None:
        """Stop waiting, abort the running game or say goodbye, whichever fits."""
        self.has_given_up = True
        if self.talk is None or self.talk.is_closed:
            return
        if self.series and not self.series.match.is_over:
            self._say(Kind.ABORT, balls=len(self.series.match.moves))
        else:
            self._say(Kind.BYE)

    def _recall(self, sent: Sequence[Message], heard: Sequence[Message]) -> None:
        """Adopt the messages that have been delivered, whatever this side remembers."""
        try:
            history = interleave(sent, heard)
        except MessageError:
            reason = _("your own side sent this from elsewhere, and it does not fit the game")
            self.fault = Fault(sent[-1].file, 1, reason)
            return
        self.fault = None
        for message, own in history:  # The own HELLO begins the conversation anew.
            self._note(message, own)
        if self.has_given_up:
            self.close()
        else:
            self.come_back()

    def _running(self) -> Series:
        if self.series is None or self.is_closed:
            raise InputError(_("no duel is running"))
        return self.series

    def _others(self, visitors: Sequence[Visitor]) -> list[Visitor]:
        me = self.talk.me if self.talk else None
        others = (it for it in visitors if it.hello.sender != me)
        return sorted(others, key=lambda it: it.hello.sender)

    def _look_around(self, others: Sequence[Visitor]) -> None:
        self.waiting = tuple(it.hello for it in others if it.second is None)
        if self.talk is None:
            at = self._stamp()
            self._note(
                pairing.greeting(self._name, self._invited, self.waiting, self._rng, at), True
            )
        elif partner := pairing.choose(self.talk.sent[0], others, self._silent):
            self._note(partner, own=False)
            self._shake_hands(self.talk)

    def _listen(self, talk: Conversation, response: Response, now: float) -> None:
        self.fault = response.fault
        for message in response.inbox:
            if talk.partner_has_closed or talk.is_refused:
                self.fault = None
                return
            try:
                self._note(message, own=False)
            except MessageError as error:
                self.fault = Fault(message.file, error.line, str(error))
                break
            self._silent_since, self._is_impatient = None, False
            self._shake_hands(talk)
        if talk.is_closed:
            self.fault = None
        elif response.partner_gone and talk.is_bound:
            # The partner closed its pipe without a goodbye. Treat that as one.
            partner, at = talk.heard[0].sender, talk.heard[-1].at
            if not self.fault and len(talk.heard) <= MAX_NUMBER:
                self._note(Message(partner, talk.game, len(talk.heard), at, Kind.BYE), own=False)
        elif response.partner_gone or (not talk.is_bound and self._is_stuck(talk, response, now)):
            self._say(Kind.BYE)

    def _is_stuck(self, talk: Conversation, response: Response, now: float) -> bool:
        """A silent partner may be behind a slow mount, so it is only left early for another."""
        partner = talk.heard[0]
        if partner.invited or self._by_link:
            return False
        if self._silent_since is None:
            self._silent_since = now
        waited, others = now - self._silent_since, self._others(response.visitors or ())
        self._is_impatient = waited >= self._patience
        has_choice = pairing.has_other_choice(talk.sent[0], partner.sender, others)
        if not (self._is_impatient and (has_choice or waited >= LONGEST_HANDSHAKE_STEP)):
            return False
        self._silent.add(partner.sender)
        self._patience *= 2
        return True

    def _shake_hands(self, talk: Conversation) -> None:
        while kind := talk.step_due():
            self._say(kind, partner=talk.partner)

    def _say(self, kind: Kind, **fields: Any) -> None:
        assert self.talk
        number = len(self.talk.sent)
        message = Message(self.talk.me, self.talk.game, number, self._stamp(), kind, **fields)
        self._note(message, own=True)

    def _note(self, message: Message, own: bool) -> None:
        self.talk = continued(self.talk, message, own)
        self._keep((message, own))
