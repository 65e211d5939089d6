"""Waitress, changed so that requests are timed, queue by kind, and close their connection."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ThreadedTaskDispatcher, WSGITask

ARRIVAL = "linquiz.arrival"  # in the WSGI environment
_LANES = (  # the first pattern that fits a request's method and path, and its threads
    (re.compile(r"POST /s/.*/save$"), 32),  # many, since they mostly wait for the disk together
    (re.compile(r"POST /s/.*/preview$"), 2),
    (re.compile(r"POST /s/"), 16),
    (re.compile(r"\w+ /s/"), 8),
    (re.compile(r"\w+ /i/"), 6),
    (re.compile(r"\w+ /static/"), 2),
    (re.compile(""), 4),
)


class Lanes:
    """A queue and threads for each kind of request, so that a rush of one delays no other."""

    def __init__(self) -> None:
        self._lanes = [(pattern, ThreadedTaskDispatcher()) for pattern, _ in _LANES]
        for (_, lane), (_, threads) in zip(self._lanes, _LANES, strict=True):
            lane.set_thread_count(threads)

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        line = f"{getattr(request, 'command', '')} {getattr(request, 'path', '')}"
        next(lane for pattern, lane in self._lanes if pattern.match(line)).add_task(channel)

    def shutdown(self) -> None:
        for _, lane in self._lanes:
            lane.shutdown(timeout=1)


def timing_channel(clock: Callable[[], datetime]) -> type[HTTPChannel]:
    """A kind of connection that notes when its one request has wholly arrived.

    It is the last byte that counts, or a request could be begun in time and finished later.
    """

    class Parser(HTTPRequestParser):
        def received(self, data: bytes) -> int:
            self.arrival = clock()
            return super().received(data)

    class Task(WSGITask):
        def start(self) -> None:
            super().start()
            self.close_on_finish = True  # waitress looks at every open connection at every step

        def get_environment(self) -> dict[str, Any]:
            return {**super().get_environment(), ARRIVAL: self.request.arrival}  # type: ignore[attr-defined]

    class Channel(HTTPChannel):
        parser_class = Parser
        task_class = Task

    return Channel
