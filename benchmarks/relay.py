"""A relay on this machine that makes a local server seem far away."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


async def _pass_on(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, delay: float) -> None:
    loop = asyncio.get_running_loop()
    with suppress(OSError):
        while data := await reader.read(2**20):
            loop.call_later(delay, writer.write, data)
    loop.call_later(delay, writer.close)


@contextmanager
def delayed(port: int, round_trip: float) -> Iterator[int]:
    """The port of a relay to `port` that adds `round_trip` seconds."""

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(_pass_on(reader, far_writer, round_trip / 2), _pass_on(far_reader, writer, round_trip / 2))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(asyncio.start_server(connect, "127.0.0.1", 0), loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)
