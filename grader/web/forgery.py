"""The check that no other site can send a form here in a visitor's name."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from flask import abort, current_app, request

View = TypeVar("View", bound=Callable[..., object])

_OPEN_VIEWS: set[object] = set()
_REFUSAL = (
    "That came from another site, so nothing was changed. Open your link, and try again there. If "
    "this server is behind a proxy, the proxy must pass on the Host header."
)


def from_other_sites(view: View) -> View:
    """Mark a view that other sites may post to, since it checks a proof of its own."""
    _OPEN_VIEWS.add(view)
    return view


def refuse_forgery() -> None:
    """Refuse a request that could change something, if its browser says that another site made it.

    A client that says nothing is not a browser, or is one that withholds the origin of every form
    under our Referrer-Policy. It is let through: no cookie speaks for anybody here, so a forger
    would need the secret in the address.
    """
    view = current_app.view_functions.get(request.endpoint or "")
    if request.method in ("GET", "HEAD", "OPTIONS") or view in _OPEN_VIEWS:
        return
    if made_by := request.headers.get("Sec-Fetch-Site"):  # which no proxy's address disturbs
        is_forged = made_by not in ("same-origin", "none")
    else:  # plain HTTP, or an old browser; it sends JSON to another site only if that agrees
        is_forged = not request.is_json and not _is_ours(request.headers.get("Origin", "null"))
    if is_forged:
        abort(403, _REFUSAL)


def _is_ours(origin: str) -> bool:
    try:  # without the port, which proxies often leave out
        return origin == "null" or urlsplit(origin).hostname == urlsplit(request.host_url).hostname
    except ValueError:
        return False
