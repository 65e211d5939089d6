"""A platform's services: Assignment and Grades, and Names and Roles."""

import re
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

import msgspec
from msgspec import Struct

from grader.lms.lti.keys import signed
from grader.lms.lti.people import Person, member_in
from grader.lms.lti.transport import (
    PlatformError,
    Reply,
    Unavailable,
    fetch,
    require_own,
    with_query,
)
from grader.platforms import Platform

_GRADES = "https://purl.imsglobal.org/spec/lti-ags/scope/"
_SCORE, _COLUMNS = _GRADES + "score", _GRADES + "lineitem"
_READ_COLUMNS = _COLUMNS + ".readonly"
_MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
SCOPES = (_SCORE, _COLUMNS, _READ_COLUMNS, _MEMBERS)
MAX_PAGES = 1_000
_TAG = "linquiz"
_TYPE = "application/vnd.ims.{}+json"
_NEXT = re.compile(r'<([^<>]*)>[^<]*?\brel="?next\b')
_BRIGHTSPACE = {"auth.brightspace.com": "https://api.brightspace.com/auth/token"}


class LineItem(Struct, rename="camel"):
    """A column of the platform's gradebook."""

    id: str  # its address
    resource_id: str | None = None
    resource_link_id: str | int | None = None
    tag: str | None = None

    @property
    def quiz(self) -> str:
        """The id of the quiz that we made it for, or ""."""
        return self.resource_id or "" if self.tag == _TAG else ""

    @property
    def link(self) -> str:
        return str(self.resource_link_id or "")


class _Token(Struct):
    access_token: str
    expires_in: float = 3_600


class _Members(Struct):
    members: list[dict[str, Any]]


def line_item(quiz: str, title: str, points: float) -> dict[str, Any]:
    """What a platform is told of a quiz's new column."""
    return {"label": title[:255], "scoreMaximum": points, "resourceId": quiz, "tag": _TAG}


class Client:
    """Calls one platform's services. Every call may raise `PlatformError`."""

    def __init__(self, platform: Platform, key: Callable[[], str]) -> None:
        self._platform, self._key = platform, key
        self._tokens: dict[str, tuple[str, float]] = {}  # by scope, each with when it is too old

    def post_score(
        self,
        column: str,
        user: str,
        score: float,
        points: float,
        *,
        submitted: datetime | None,
        now: datetime,
    ) -> None:
        """Put a score in a column. With no `submitted` time, it is the 0 for missing work."""
        # Any other progress, or no score, would erase the grade that the platform has.
        body: dict[str, Any] = {
            "userId": user,
            "scoreGiven": score,
            "scoreMaximum": points,
            "activityProgress": "Completed",
            "gradingProgress": "FullyGraded",
            "timestamp": now.isoformat(timespec="milliseconds"),
        }
        # Or Canvas counts a regrade as a new attempt, made now, and so perhaps late.
        canvas: dict[str, Any] = {"new_submission": False}
        if submitted:
            canvas["submitted_at"] = min(submitted, now).isoformat(timespec="milliseconds")
            body["submission"] = {"submittedAt": canvas["submitted_at"]}
        else:
            canvas["prioritize_non_tool_grade"] = True
        body["https://canvas.instructure.com/lti/submission"] = canvas
        parts = urlsplit(require_own(self._platform, column))
        url = parts._replace(path=parts.path.rstrip("/") + "/scores").geturl()
        self._call(_SCORE, url, body=msgspec.json.encode(body), kind=_TYPE.format("lis.v1.score"))

    def columns(self, url: str) -> list[LineItem]:
        """The columns that we may write to in one course."""
        pages = self._pages(_READ_COLUMNS, url, "lis.v2.lineitemcontainer")
        return [item for page in pages for item in page.json(list[LineItem])]

    def add_column(self, url: str, link: str, quiz: str, title: str, points: float) -> LineItem:
        """Make a column for a link that has none. Asking twice would make two."""
        body = msgspec.json.encode(line_item(quiz, title, points) | {"resourceLinkId": link})
        kind = _TYPE.format("lis.v2.lineitem")
        return self._call(_COLUMNS, url, body=body, kind=kind, accept=kind).json(LineItem)

    def members(self, url: str, link: str = "") -> list[Person]:
        """Everyone in one course. Given a link, those who may open it, with their logins."""
        url = with_query(require_own(self._platform, url), rlid=link) if link else url
        pages = self._pages(_MEMBERS, url, "lti-nrps.v2.membershipcontainer")
        return [member_in(each) for page in pages for each in page.json(_Members).members]

    def _pages(self, scope: str, url: str, kind: str) -> Iterator[Reply]:
        seen: set[str] = set()
        while url not in seen and len(seen) < MAX_PAGES:
            seen.add(url)
            yield (reply := self._call(scope, url, accept=_TYPE.format(kind)))
            if not (following := _NEXT.search(",".join(reply.headers.get_all("Link", [])))):
                return
            url = urljoin(url, following[1])
        raise PlatformError(f"The platform's list runs in a circle, or past {MAX_PAGES:,} pages.")

    def _call(self, scope: str, url: str, **options: Any) -> Reply:
        require_own(self._platform, url)
        token, too_old = self._tokens.get(scope, ("", 0))
        if token and time.monotonic() < too_old:
            try:
                return fetch(self._platform, url, token=token, **options)
            except PlatformError as error:
                if error.status != 401:
                    raise
        return fetch(self._platform, url, token=self._new_token(scope), **options)

    def _new_token(self, scope: str) -> str:
        platform, url = self._platform, self._platform.token_url
        audience = platform.audience or _BRIGHTSPACE.get(urlsplit(url).netloc, url)
        claims = {"iss": platform.client_id, "sub": platform.client_id, "aud": audience}
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": signed(claims, self._key()),
            "scope": scope,
        }
        self._tokens.pop(scope, None)
        try:
            kind = "application/x-www-form-urlencoded"
            token = fetch(platform, url, body=urlencode(form).encode(), kind=kind).json(_Token)
        except PlatformError as error:
            message = f"The platform gave no access token. {error}"
            raise Unavailable(message, error.status, error.wait) from None
        self._tokens[scope] = token.access_token, time.monotonic() + 0.9 * token.expires_in
        return token.access_token
