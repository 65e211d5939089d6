"""Waitress, changed so that requests are timed, queue by kind, and close their connection."""

import re
import socket
import struct
import sys
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher, WSGITask

ARRIVAL = "linquiz.arrival"  # in the WSGI environment
_TCP_INFO = struct.Struct("52xI")  # as far as tcpi_last_data_recv
_TICKS = 20  # ms by which the kernel's clock may be out
_LANES = (  # the first pattern that fits a request's method and path, and its threads
    (re.compile(r"POST /s/.*/save$"), 32),  # many, since they mostly wait for the disk together
    (re.compile(r"POST /s/.*/preview$"), 2),
    (re.compile(r"POST /s/"), 16),
    (re.compile(r"\w+ /s/"), 8),
    (re.compile(r"\w+ /i/"), 6),
    (re.compile(r"POST /lti/"), 32),  # newcomers wait together for their sheets
    (re.compile(r"\w+ /lti/"), 4),
    (re.compile(r"\w+ /static/"), 2),
    (re.compile(""), 4),
)


class Connections(dict[int, Any]):
    """The connections that waitress watches. Those in a queue count, but are not among them.

    Waitress looks at each one at every step, so a long queue would slow the server yet more.
    """

    def __init__(self) -> None:
        self.queued: set[int] = set()

    def __len__(self) -> int:
        return super().__len__() + len(self.queued)


class _Queued:
    """A connection whose request waits for a thread, and which is not watched until it has one."""

    def __init__(self, channel: Any, connections: Connections) -> None:
        self._channel, self._connections = channel, connections
        self._number = channel.socket.fileno()
        connections.queued.add(self._number)
        connections.pop(self._number, None)

    def service(self) -> None:
        self._connections[self._number] = self._channel
        self._connections.queued.discard(self._number)
        self._channel.service()

    def cancel(self) -> None:
        self._channel.cancel()


class Lanes:
    """A queue and threads for each kind of request, so that a rush of one delays no other."""

    def __init__(self) -> None:
        self.connections = Connections()
        self._lanes = [(pattern, ThreadedTaskDispatcher()) for pattern, _ in _LANES]
        for (_, lane), (_, threads) in zip(self._lanes, _LANES, strict=True):
            lane.set_thread_count(threads)

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        line = f"{getattr(request, 'command', '')} {getattr(request, 'path', '')}"
        lane: Any = next(lane for pattern, lane in self._lanes if pattern.match(line))
        lane.add_task(_Queued(channel, self.connections))

    def shutdown(self) -> None:
        for _, lane in self._lanes:
            lane.shutdown(timeout=1)


def timing_channel(clock: Callable[[], datetime]) -> type[HTTPChannel]:
    """A kind of connection that notes when its one request has wholly arrived.

    It is the last byte that counts, or a request could be begun in time and finished later.
    """

    class Task(WSGITask):
        def start(self) -> None:
            super().start()
            self.close_on_finish = True  # waitress looks at every open connection at every step

        def get_environment(self) -> dict[str, Any]:
            return {**super().get_environment(), ARRIVAL: self.channel.arrival}  # type: ignore[attr-defined]

    class Channel(HTTPChannel):
        task_class = Task

        def received(self, data: bytes) -> bool:
            if not self.requests:
                waited = time_unread(self.socket)
                self.arrival = clock() - waited
            return super().received(data)

    return Channel


def time_unread(connection: Any) -> timedelta:
    """How long ago the connection's last byte reached this machine, which only Linux tells.

    An overloaded server may read a request seconds after it came. This never errs on the long side.
    """
    if sys.platform != "linux":
        return timedelta()
    info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
    return timedelta(milliseconds=max(0, _TCP_INFO.unpack(info)[0] - _TICKS))
