"""Calls a host, and sends what no copy of the game would. Run it only in a network namespace.

    python rude_caller.py LINK oversized|frames|calls

It prints why the host hung up, or how many frames the host took in two seconds.
"""

import asyncio
import os
import sys
from contextlib import suppress

import iroh

from game.duel.protocol.link import find_link
from game.duel.transports.internet import ALPN


async def call(endpoint, link, data):
    host = iroh.EndpointTicket.from_string(link.ticket).endpoint_addr()
    connection = await endpoint.connect(host, ALPN)
    stream = await connection.open_bi()
    await stream.send().write_all(data)
    return connection, stream


async def main(link, manner):
    options = iroh.EndpointOptions(
        preset=iroh.preset_minimal(), relay_mode=iroh.RelayMode.disabled(), secret_key=b"k" * 32
    )
    endpoint = await iroh.Endpoint.bind(options)
    if manner == "calls":
        calls = [call(endpoint, link, b"x" * (n % 2 * 5000 + 1)) for n in range(100)]
        held = await asyncio.gather(*calls, return_exceptions=True)
        print(await held[-1][0].closed())
    elif manner == "oversized":
        connection, _stream = await call(endpoint, link, link.secret.encode() + b"\xff" * 9000)
        print(await connection.closed())
    else:
        _connection, stream = await call(endpoint, link, link.secret.encode())
        taken = 0
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                while True:
                    await stream.send().write_all(b"\0\6KEPT 0" * 1000)
                    taken += 1000
        print(taken)
    await endpoint.close()


assert os.environ.get("FOURFALL_IN_NAMESPACE")
asyncio.run(main(find_link(sys.argv[1]), sys.argv[2]))
