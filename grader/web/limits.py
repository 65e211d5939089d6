"""Limits on size and rate, and the one thread that does mathematics."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

from flask import current_app
from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

P = ParamSpec("P")
T = TypeVar("T")

MAX_REQUEST = 2_000_000  # bytes
MAX_UPLOAD = 10_000_000  # bytes of one file, with a notebook's pictures
MAX_FORM = 2 * MAX_UPLOAD  # bytes of a form with files
MAX_ANSWER = 5_000  # characters
RATES = {  # requests a second, and in a burst
    "link": (10, 200),
    "address": (200, 4_000),  # without a link; a whole class may be behind one address
    "upload": (1 / 20, 10),
    "code": (1 / 10, 20),
}
_REMEMBERED = 50_000  # senders


class Rate:
    """A token bucket for each sender."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._interval, self._burst = 1 / per_second, burst
        self._full_at: OrderedDict[str, float] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, sender: str) -> None:
        now = time.monotonic()
        with self._lock:
            full_at = max(now, self._full_at.get(sender, now)) + self._interval
            if (wait := full_at - now - self._burst * self._interval) > 1e-6:
                seconds = int(wait) + 1
                message = f"That is too many requests at once. Try again in {seconds} s."
                raise TooManyRequests(message, retry_after=seconds)
            self._full_at[sender] = full_at
            self._full_at.move_to_end(sender)
            if len(self._full_at) > _REMEMBERED:
                self._full_at.popitem(last=False)


def rates() -> dict[str, Rate]:
    return {name: Rate(*rate) for name, rate in RATES.items()}


def spend(rate: str, sender: str) -> None:
    current_app.config["RATES"][rate].spend(sender)


class Gate:
    """Lets so many requests in at once, and asks the rest to come back."""

    def __init__(self, places: int) -> None:
        self._places = threading.Semaphore(places)

    @contextmanager
    def entered(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise ServiceUnavailable("The server is busy. Try again in a moment.", retry_after=3)
        try:
            yield
        finally:
            self._places.release()


CODE = Gate(3)  # runs of the examples, each of which holds one of the pages' threads

_mathematician = ThreadPoolExecutor(1, "mathematics")


def on_math_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """The result of `work`, done on the one thread for mathematics: mpmath has global state."""
    return _mathematician.submit(copy_context().run, partial(work, *args, **kwargs)).result()
