"""The transport for a duel by link. It keeps two lists of messages alike over lines that break.

On each new line, both sides first echo all that they have heard from the other, and then say
`KEPT n`. From the echo a side learns where to go on, and gets back what it has forgotten. It signs
its messages, so that an echo cannot put words in its mouth. `KEPT n` is repeated every second, as
a sign of life and a receipt for the first n messages.
"""

import hmac
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from game.duel.protocol import wire
from game.duel.protocol.link import Credentials
from game.duel.protocol.message import CLOSING, Message, comes_next
from game.duel.protocol.transport import LinkState, Request, Response, Visitor
from game.duel.transports.network import NO_NETWORK, STAND_IN, Line, Network, StandIn
from game.i18n import _
from game.sharing.envelope import Fault, MessageError

_RECEIPT_SECONDS = 1.0


class LinkTransport:
    pause = 0.1

    def __init__(self, credentials: Credentials, heard: Sequence[Message]) -> None:
        self._credentials, self._heard = credentials, list(heard)
        self._network: Network | None = None
        self.on_frame: Callable[[], object] = lambda: None  # It cuts the pause short.
        self._delivered = 0  # The peer has kept this many of our messages.
        self._fault: Fault | None = None
        self._begin(None)

    def _begin(self, line: Line | None) -> None:
        self._line = line
        self._echo: list[Message] = []
        self._next: int | None = None  # The next message to send is unknown until the echo ends.
        self._receipt, self._receipt_time = -1, 0.0
        if line:
            for message in self._heard:
                line.send(wire.encode(message))

    def exchange(self, request: Request) -> Response:
        # The network opens here, because an exchange runs only once the key has been saved.
        self._network = network = self._network or open_network(self._credentials)
        network.on_frame, line = self.on_frame, network.line
        if self._line:  # The last words on a broken line count too.
            self._receive(self._line)
        if line is not self._line:
            self._begin(line)
        if line:
            self._send(line, request)
        heard = tuple(self._heard)
        has_left = bool(heard) and heard[-1].kind in CLOSING
        is_connected = self._next is not None
        state = LinkState(
            network.ticket, network.guest, network.refusal, is_connected, self._delivered
        )
        if self._has_forgotten(request):
            return Response(request, transcript=(tuple(self._echo), heard), link=state)
        if request.partner:
            return Response(request, inbox=heard[request.expected :], fault=self._fault, link=state)
        # The host greets at once and the guest waits for that, so the host begins.
        visitors = (Visitor(*heard[:2]),) if heard else () if self._credentials.is_host else None
        return Response(request, visitors, partner_gone=has_left, link=state)

    def close(self) -> None:
        if self._network:
            self._network.close()

    def _has_forgotten(self, request: Request) -> bool:
        """Whether the peer has heard something that this side does not remember saying."""
        return self._next is not None and tuple(self._echo) != request.sent[: len(self._echo)]

    def _receive(self, line: Line) -> None:
        try:
            while line.received:
                self._take(line.received.popleft())
        except MessageError as error:
            self._fault = Fault(_("the other side's message"), error.line, str(error))
            line.received.clear()
            line.hang_up()

    def _take(self, frame: bytes) -> None:
        if receipt := re.fullmatch(rb"KEPT (\d{1,4})", frame):
            self._delivered = int(receipt[1])
            if self._next is None:
                self._next = len(self._echo)
            return
        message = wire.decode(frame)
        is_echo = self._next is None
        messages = self._echo if is_echo else self._heard
        if message is None or not comes_next(message, messages):
            raise MessageError(_("this message is out of sequence"), 1)
        if is_echo and not hmac.compare_digest(message.signature, self._signed(message).signature):
            raise MessageError(_("your side never sent this"), 1)
        messages.append(message)
        self._fault = None

    def _send(self, line: Line, request: Request) -> None:
        now = time.monotonic()
        if request.expected != self._receipt or now - self._receipt_time >= _RECEIPT_SECONDS:
            self._receipt, self._receipt_time = request.expected, now
            line.send(b"KEPT %d" % request.expected)
        if self._next is not None and not self._has_forgotten(request):
            for message in request.sent[self._next :]:
                line.send(wire.encode(self._signed(message)))
            self._next = len(request.sent)

    def _signed(self, message: Message) -> Message:
        content = wire.encode(replace(message, signature=""))
        digest = hmac.digest(self._credentials.private_key, content, "sha256")
        return replace(message, signature=digest.hex()[:32])


def open_network(credentials: Credentials) -> Network:
    if credentials.relay == STAND_IN:
        return StandIn(credentials)
    try:
        from game.duel.transports.internet import Internet
    except (ImportError, OSError) as error:  # An executable also runs on systems too old for iroh.
        network = Network(credentials)
        network.refusal = _(NO_NETWORK).format(reason=error)
        return network
    return Internet(credentials)
