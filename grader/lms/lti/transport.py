"""Requests to a platform: only to its own hosts, never redirected, and limited in time and size."""

import re
import time
from dataclasses import dataclass
from email.message import Message
from functools import cache
from http.client import HTTPException, HTTPResponse
from typing import TypeVar
from urllib import request
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec

from grader.platforms import Platform, origin_of

T = TypeVar("T")

TIMEOUT = 10.0  # seconds
MAX_REPLY = 10_000_000  # bytes
_TOKEN = re.compile(r"[\w.~+/=-]{32,}")


class PlatformError(Exception):
    """A request that failed. The message is for staff, and has no token in it."""

    def __init__(self, message: str, status: int = 0, wait: float | None = None) -> None:
        super().__init__(message)
        self.status = status  # 0 where there is none
        self.wait = wait  # seconds, if the platform asked us to slow down


class Unavailable(PlatformError):
    """A failure that any other request to the platform would meet too."""


@dataclass(frozen=True)
class Reply:
    host: str
    headers: Message
    body: bytes

    def json(self, model: type[T]) -> T:
        """The body as this model."""
        try:
            return msgspec.json.decode(self.body, type=model, strict=False)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise PlatformError(f"The reply from {self.host} cannot be read: {error}.") from None


def require_own(platform: Platform, url: str) -> str:
    """The address, if it is at one of the platform's hosts."""
    if not (origin := origin_of(url)):
        raise PlatformError("The platform named an address that does not start with https://.")
    if origin not in platform.origins:
        raise PlatformError(
            f"{origin} is not one of the platform's registered hosts, so nothing is sent there. If "
            "it is the platform's, add it to hosts under [[lti]], or under Course tool."
        )
    return url


def with_query(url: str, **values: str) -> str:
    """The address with these parameters after those that it has."""
    parts = urlsplit(url)
    query = [*parse_qsl(parts.query, keep_blank_values=True), *values.items()]
    return parts._replace(query=urlencode(query)).geturl()


def fetch(
    platform: Platform,
    url: str,
    *,
    token: str = "",
    body: bytes | None = None,
    kind: str = "application/json",
    accept: str = "application/json",
) -> Reply:
    """The reply to a GET or, with a `body` of this `kind`, to a POST. Raises `PlatformError`."""
    host = urlsplit(require_own(platform, url)).netloc
    headers = {"User-Agent": "linquiz", "Accept": accept}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    headers |= {} if body is None else {"Content-Type": kind}
    deadline = time.monotonic() + TIMEOUT
    try:
        with _opener().open(request.Request(url, body, headers), timeout=TIMEOUT) as response:
            reply = Reply(host, response.headers, _read(response, deadline))
    except OSError as error:
        raise Unavailable(f"{host} did not answer: {getattr(error, 'reason', error)}.") from None
    except (HTTPException, ValueError):  # whose words may quote a header
        raise Unavailable(f"The exchange with {host} was not valid HTTP.") from None
    if response.status >= 300:
        raise _refusal(response.status, reply, token)
    return reply


@cache
def _opener() -> request.OpenerDirector:
    """An opener with no handler for redirections, which would take a token elsewhere."""
    proxies = {scheme: at for scheme, at in request.getproxies().items() if scheme == "https"}
    opener = request.OpenerDirector()
    for handler in (request.ProxyHandler(proxies), request.HTTPHandler(), request.HTTPSHandler()):
        opener.add_handler(handler)
    return opener


def _read(response: HTTPResponse, deadline: float) -> bytes:
    body = bytearray()
    while piece := response.read1(65_536):
        body += piece
        if time.monotonic() > deadline:
            raise TimeoutError("timed out")
        if len(body) > MAX_REPLY:
            raise PlatformError(f"The platform's reply is over {MAX_REPLY:,} bytes.")
    return bytes(body)


def _refusal(status: int, reply: Reply, token: str) -> PlatformError:
    text = reply.body[:2_000].decode(errors="replace")
    words = "" if "html" in reply.headers.get_content_type() else " ".join(text.split())
    words = _TOKEN.sub("…", words.replace(token, "…") if token else words)[:200]
    message = f"{reply.host} answered {status}" + (f": {words}" if words else ".")
    if status == 429 or (status == 403 and "rate limit" in text.lower()):
        asked = reply.headers.get("Retry-After", "")
        return Unavailable(message, status, float(asked) if asked.isdecimal() else 0)
    return (Unavailable if status in (502, 503, 504) else PlatformError)(message, status)
