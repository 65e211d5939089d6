"""The answer to a Deep Linking request: the links that staff chose."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from secrets import token_hex
from typing import Any

from grader.lms.lti.client import line_item
from grader.lms.lti.keys import signed
from grader.lms.lti.launch import VERSION, Launch
from grader.lms.lti.people import CLAIM, CUSTOM
from grader.lms.lti.transport import with_query

_CLAIM = "https://purl.imsglobal.org/spec/lti-dl/claim/"


@dataclass(frozen=True)
class Choice:
    """What one link opens."""

    title: str
    quiz: str = ""  # "" for the home page
    points: float = 0  # of its column in the gradebook; with none, it has no column
    due: datetime | None = None


def deep_linking_response(launch: Launch, choices: Sequence[Choice], tool: str, key: str) -> str:
    """The signed token that gives the platform these links. `tool` is our address."""
    claims = {
        "iss": launch.platform.client_id,
        "aud": launch.platform.issuer,
        "nonce": token_hex(16),
        CLAIM + "message_type": "LtiDeepLinkingResponse",
        CLAIM + "version": VERSION,
        CLAIM + "deployment_id": launch.deployment,
        _CLAIM + "content_items": [_item(each, f"{tool}/lti/launch") for each in choices],
    }
    if (data := launch.deep_linking.get("data")) is not None:
        claims[_CLAIM + "data"] = data
    return signed(claims, key)


def _item(choice: Choice, url: str) -> dict[str, Any]:
    item = {"type": "ltiResourceLink", "title": choice.title[:255], "url": url, "custom": CUSTOM}
    if not choice.quiz:
        return item
    # The quiz's id is in the link itself, so that a copy of the course opens the same quiz.
    custom = CUSTOM | {"quiz": choice.quiz, "column": "yes" if choice.points else "no"}
    item |= {"url": with_query(url, quiz=choice.quiz), "custom": custom}
    column = {"lineItem": line_item(choice.quiz, choice.title, choice.points)}
    due = {"submission": {"endDateTime": choice.due.isoformat()}} if choice.due else {}
    return item | (column | due if choice.points else {})
