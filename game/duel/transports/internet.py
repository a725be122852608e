"""A line to the peer through iroh: encrypted QUIC between two public keys, on a thread of its own.

The host listens and the guest dials, again and again. The guest opens one stream and sends the
link's secret. Then both send frames, each with its length in two bytes, and the host's first
frame is empty and means "come in". Until then the host sends nothing.
"""

import asyncio
import atexit
import gc
import hmac
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import iroh

from game.duel.protocol import wire
from game.duel.protocol.link import DAMAGED, SECRET_LENGTH, Credentials
from game.duel.transports.network import NO_NETWORK, NO_RELAY, REFUSALS, Line, Network
from game.i18n import _

ALPN = b"fourfall/duel/1"
SILENCE_SECONDS = 6.0  # A line is given up after this long without a frame.
DIAL_SECONDS = 8.0
RELAY_SECONDS = 3.0  # A link waits this long for a relay, and then names direct addresses only.
GOODBYE_SECONDS = 1.0
MAX_CALLERS = 32  # When more have yet to prove themselves, the oldest is dropped.
CALLS_A_SECOND = 50
FRAMES_A_SECOND = 50
FRAMES_AT_ONCE = 2100  # That is a whole series with its echo.
RECEIVE_WINDOW = 1 << 16
_PORTS = range(20000, 32768)  # No system hands these out by itself.
_FAILURES = (iroh.IrohError, TimeoutError)


class Internet(Network):
    def __init__(self, credentials: Credentials) -> None:
        super().__init__(credentials)
        self._loop = asyncio.new_event_loop()
        self._closing, self._has_said_goodbye = asyncio.Event(), threading.Event()
        self._connection: iroh.Connection | None = None
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._thread = threading.Thread(target=self._work, name="link", daemon=True)
        atexit.register(self._stop)
        self._thread.start()

    def close(self) -> None:
        with suppress(RuntimeError):  # The loop may have ended already.
            self._loop.call_soon_threadsafe(self._closing.set)
        self._has_said_goodbye.wait(2 * GOODBYE_SECONDS)

    def _stop(self) -> None:
        """End every call into iroh. One that came back while Python shuts down would abort it."""
        self.close()
        self._thread.join()

    def _work(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._run())
        except iroh.IrohError as error:
            self.refusal = _(NO_NETWORK).format(reason=error.message())
        finally:
            self._has_said_goodbye.set()
            atexit.unregister(self._stop)

    async def _run(self) -> None:
        is_host = self._credentials.is_host
        endpoint = await (self._bind_own_port() if is_host else self._bind(0))
        work = asyncio.create_task(self._listen(endpoint) if is_host else self._dial(endpoint))
        await self._closing.wait()
        if connection := self._connection:
            # An empty frame ends the stream. The peer hangs up when it has read all before it.
            self._outbox.put_nowait(b"")
            with suppress(TimeoutError):
                await asyncio.wait_for(connection.closed(), GOODBYE_SECONDS)
        work.cancel()
        self._has_said_goodbye.set()
        await asyncio.wait([work])
        with suppress(TimeoutError):
            await asyncio.wait_for(endpoint.close(), GOODBYE_SECONDS)

    async def _bind(self, port: int) -> iroh.Endpoint:
        builder, relay = iroh.EndpointBuilder(), self._credentials.relay  # type: ignore[no-untyped-call]
        if relay:
            builder.apply_minimal()
            mode = iroh.RelayMode
            builder.relay_mode(
                mode.disabled() if relay == NO_RELAY else mode.custom_from_urls([relay])
            )
        else:
            builder.apply_n0()
        builder.secret_key(self._credentials.private_key)
        builder.alpns([ALPN] if self._credentials.is_host else [])
        builder.bind_addr(f"0.0.0.0:{port}")
        return await builder.bind()

    async def _bind_own_port(self) -> iroh.Endpoint:
        """Listen on the same port as last time, so that the link still leads here."""
        public_key = iroh.SecretKey.from_bytes(self._credentials.private_key).public().to_bytes()
        port = _PORTS[int.from_bytes(public_key[:2]) % len(_PORTS)]
        for _attempt in range(10):
            with suppress(iroh.IrohError):
                return await self._bind(port)
            # An endpoint that was just closed holds its port until it is collected.
            gc.collect()
            await asyncio.sleep(0.5)
        return await self._bind(0)

    async def _listen(self, endpoint: iroh.Endpoint) -> None:
        if self._credentials.relay != NO_RELAY:
            with suppress(TimeoutError):
                await asyncio.wait_for(endpoint.online(), RELAY_SECONDS)
        self.ticket = str(iroh.EndpointTicket.from_addr(endpoint.addr()))
        callers: list[asyncio.Task[None]] = []
        async with asyncio.TaskGroup() as tasks:
            while incoming := await endpoint.accept_next():
                callers = [it for it in callers if not it.done()]
                if len(callers) >= MAX_CALLERS:
                    callers.pop(0).cancel()
                callers.append(tasks.create_task(self._answer(incoming, tasks)))
                await asyncio.sleep(1 / CALLS_A_SECOND)

    async def _answer(self, incoming: iroh.Incoming, tasks: asyncio.TaskGroup) -> None:
        with suppress(*_FAILURES):
            async with asyncio.timeout(DIAL_SECONDS):
                connection = _limited(await (await incoming.accept()).connect())
                stream = await connection.accept_bi()
                secret = await stream.recv().read_exact(SECRET_LENGTH)
                knows_secret = hmac.compare_digest(secret, self._credentials.secret.encode())
                if refusal := self._admit(str(connection.remote_id()), knows_secret):
                    connection.close(1, refusal.encode())
                    return
                await stream.send().write_all(bytes(2))
            tasks.create_task(self._carry(connection, stream))

    async def _dial(self, endpoint: iroh.Endpoint) -> None:
        try:
            host = iroh.EndpointTicket.from_string(self._credentials.ticket).endpoint_addr()
        except iroh.IrohError:
            self.refusal = _(DAMAGED)
            return
        if self._credentials.relay == NO_RELAY:
            host = iroh.EndpointAddr(host.id(), None, host.direct_addresses())
        while not self.refusal:
            connection = None
            with suppress(*_FAILURES):
                async with asyncio.timeout(DIAL_SECONDS):
                    connection = _limited(await endpoint.connect(host, ALPN))
                    stream = await connection.open_bi()
                    await stream.send().write_all(self._credentials.secret.encode())
                    await stream.recv().read_exact(2)
                await self._carry(connection, stream)
            reason = (connection and connection.close_reason()) or ""
            self.refusal = next((_(text) for it, text in REFUSALS.items() if it in reason), "")
            await asyncio.sleep(0.5)

    async def _carry(self, connection: iroh.Connection, stream: iroh.BiStream) -> None:
        """Serve as the line until it breaks, or a newer one takes its place."""
        if self._connection:
            self._connection.close(0, b"replaced")
        self._connection, self._outbox = connection, asyncio.Queue()
        put = self._outbox.put_nowait
        self.line = line = Line(
            deque(),
            lambda frame: self._loop.call_soon_threadsafe(put, frame),
            lambda: connection.close(1, b"faulty message"),
        )
        writing = asyncio.create_task(_write(stream.send(), self._outbox))
        try:
            with suppress(*_FAILURES):
                await _read(stream.recv(), partial(self._deliver, line.received))
                connection.close(1, b"a message may have at most %d bytes" % wire.MAX_SIZE)
        finally:
            writing.cancel()
            connection.close(0, b"")
            if self.line is line:
                self.line = self._connection = None


def _limited(connection: iroh.Connection) -> iroh.Connection:
    connection.set_max_concurrent_bi_streams(1)
    connection.set_max_concurrent_uni_streams(0)
    connection.set_receive_window(RECEIVE_WINDOW)
    return connection


async def _read(stream: iroh.RecvStream, deliver: Callable[[bytes], None]) -> None:
    """Read frames until one is too large. A peer that sends too many is made to wait."""
    allowance, last = float(FRAMES_AT_ONCE), time.monotonic()
    while True:
        async with asyncio.timeout(SILENCE_SECONDS):
            size = int.from_bytes(await stream.read_exact(2))
            if size > wire.MAX_SIZE:
                return
            deliver(await stream.read_exact(size))
        before, last = last, time.monotonic()
        allowance = min(FRAMES_AT_ONCE, allowance + (last - before) * FRAMES_A_SECOND) - 1
        if allowance < 0:
            await asyncio.sleep(-allowance / FRAMES_A_SECOND)


async def _write(stream: iroh.SendStream, outbox: asyncio.Queue[bytes]) -> None:
    with suppress(iroh.IrohError):
        while frame := await outbox.get():
            await stream.write_all(len(frame).to_bytes(2) + frame)
        await stream.finish()
