"""A launch: the request that asks a platform who is here, and the checks on its answer."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

import jwt

from grader.lms.lti.keys import ALGORITHM, LEEWAY, PlatformKeys
from grader.lms.lti.people import CLAIM, Person, person_in, section, text
from grader.lms.lti.transport import with_query
from grader.platforms import Platform, origin_of

VERSION = "1.3.0"
LIFETIME = 600  # seconds, from a login to its launch
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
_TOO_OLD = "It has expired, or this server's clock and the platform's differ by minutes."
_FOR_ANOTHER = "It is addressed to another tool."


class BadLaunch(Exception):
    """A launch that lets nobody in. The message says why, and quotes no token."""


@dataclass(frozen=True)
class Launch:
    """What a platform has signed. An address that it did not give is ""."""

    platform: Platform
    deployment: str
    context: str  # the platform's id for its course
    title: str  # of that course
    person: Person
    link: str  # the platform's id for the link that was clicked
    quiz: str  # "" for the home page
    wants_column: bool
    column_url: str
    columns_url: str
    members_url: str
    deep_linking: Mapping[str, Any]  # its settings, if staff are choosing what a link opens


def authorization_url(
    platform: Platform, login: Mapping[str, str], tool: str, state: str, nonce: str
) -> str:
    """Where to send the browser that came with these `login` parameters. `tool` is our address."""
    return with_query(
        platform.auth_url,
        scope="openid",
        response_type="id_token",
        response_mode="form_post",
        prompt="none",
        client_id=platform.client_id,
        redirect_uri=f"{tool}/lti/launch",
        state=state,
        nonce=nonce,
        **{name: login[name] for name in ("login_hint", "lti_message_hint") if name in login},
    )


def read_launch(
    token: str, platform: Platform, keys: PlatformKeys, tool: str, nonce: str
) -> Launch:
    """The launch in a token. Raises `BadLaunch` unless it answers the login that had this nonce."""
    claims = _verified(token, platform, keys)
    if claims["nonce"] != nonce:
        raise BadLaunch("It answers another sign-in than this one.")
    deployment = text(claims.get(CLAIM + "deployment_id"))
    if not platform.has_deployment(deployment):
        raise BadLaunch(f'Its deployment id, "{deployment}", is not registered here.')
    kind, settings = claims.get(CLAIM + "message_type"), section(claims, _DEEP_LINKING)
    link = text(section(claims, CLAIM + "resource_link").get("id"))
    is_choosing = kind == "LtiDeepLinkingRequest" and _address(settings, "deep_link_return_url")
    if not (
        claims.get(CLAIM + "version") == VERSION
        and isinstance(claims.get(CLAIM + "roles"), list)
        and (is_choosing or (kind == "LtiResourceLinkRequest" and link))
    ):
        raise BadLaunch("It is not a whole LTI 1.3 launch.")
    target = _address(claims, CLAIM + "target_link_uri")
    if (target or not is_choosing) and not _is_under(tool, target):
        raise BadLaunch(f"Its link does not lead to {tool}.")
    context, custom = section(claims, CLAIM + "context"), section(claims, CLAIM + "custom")
    if not text(context.get("id")):
        raise BadLaunch("It does not come from inside a course.")
    asked = {name: values[0] for name, values in parse_qs(urlsplit(target).query).items()}
    return Launch(
        platform,
        deployment,
        text(context.get("id")),
        text(context.get("title"), context.get("label")),
        person_in(claims),
        link,
        quiz=text(custom.get("quiz"), asked.get("quiz")),
        wants_column=text(custom.get("column")) != "no",
        column_url=_address(section(claims, _GRADES), "lineitem"),
        columns_url=_address(section(claims, _GRADES), "lineitems"),
        members_url=_address(section(claims, _MEMBERS), "context_memberships_url"),
        deep_linking=settings if is_choosing else {},
    )


def _verified(token: str, platform: Platform, keys: PlatformKeys) -> dict[str, Any]:
    try:
        if not (key := keys.find(jwt.get_unverified_header(token).get("kid"))):
            raise BadLaunch("It is signed with a key that the platform does not list.")
        claims = jwt.decode(
            token,
            key,
            [ALGORITHM],
            {"require": ["exp", "iat", "nonce"], "verify_sub": False},
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=LEEWAY,
        )
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
        raise BadLaunch(_TOO_OLD) from None
    except (jwt.InvalidAudienceError, jwt.InvalidIssuerError):
        raise BadLaunch(_FOR_ANOTHER) from None
    except (jwt.PyJWTError, TypeError, ValueError, RecursionError):
        raise BadLaunch("It is not a whole token with the platform's signature.") from None
    if int(claims["iat"]) < time.time() - LIFETIME - LEEWAY:
        raise BadLaunch(_TOO_OLD)
    is_shared = isinstance(claims["aud"], list) and len(claims["aud"]) > 1
    if (is_shared or claims.get("azp")) and claims.get("azp") != platform.client_id:
        raise BadLaunch(_FOR_ANOTHER)
    return claims


def _address(claims: Mapping[str, Any], name: str) -> str:
    found = claims.get(name)
    return found if isinstance(found, str) else ""


def _is_under(tool: str, url: str) -> bool:
    if not origin_of(url) or origin_of(url) != origin_of(tool):
        return False
    return f"{urlsplit(url).path}/".startswith(f"{urlsplit(tool).path}/")
