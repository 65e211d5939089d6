"""Dynamic registration: reading a platform's settings, and giving it ours."""

from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.lms.lti.client import SCOPES
from grader.lms.lti.people import CUSTOM
from grader.lms.lti.transport import PlatformError, fetch
from grader.platforms import Platform, is_loopback, origin_of

_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
# Every Canvas gives one of these as its issuer, whatever its own address.
_CANVAS = [f"https://canvas.{stage}instructure.com" for stage in ("", "beta.", "test.")]
_PLACEMENTS = ["assignment_selection", "link_selection"]


class _Configuration(Struct):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    registration_endpoint: str
    authorization_server: str | None = None  # the audience of a request for a token
    scopes_supported: tuple[str, ...] = SCOPES


class _Registered(Struct):
    client_id: str | int


def register(configuration_url: str, token: str, tool: str, title: str) -> Platform:
    """Register the tool at the address `tool`. Returns the platform, or raises `PlatformError`."""
    origin = origin_of(configuration_url)
    if not origin or (is_loopback(origin) and not is_loopback(tool)):
        raise PlatformError("The platform's configuration must be at a public https:// address.")
    unknown = Platform(issuer=origin, client_id="", auth_url="", token_url="", keys_url="")
    found = fetch(unknown, configuration_url, token=token).json(_Configuration)
    if origin_of(found.issuer) != origin and found.issuer not in _CANVAS:
        raise PlatformError(f"The configuration at {origin} is that of another issuer.")
    urls = found.authorization_endpoint, found.token_endpoint, found.jwks_uri
    if not all(origin_of(url) and is_loopback(url) == is_loopback(origin) for url in urls):
        raise PlatformError("The platform's own addresses must start with https://.")
    audience = found.authorization_server or ""
    platform = Platform(
        issuer=found.issuer,
        client_id="",
        auth_url=found.authorization_endpoint,
        token_url=found.token_endpoint,
        keys_url=found.jwks_uri,
        audience=audience if origin_of(audience) else "",  # Canvas gives just its host
        hosts=(origin,),
    )
    body = msgspec.json.encode(_settings(tool, title, found))
    reply = fetch(platform, found.registration_endpoint, token=token, body=body)
    return replace(platform, client_id=str(reply.json(_Registered).client_id))


def _settings(tool: str, title: str, platform: _Configuration) -> dict[str, Any]:
    launch = f"{tool}/lti/launch"
    choosing = {"type": "LtiDeepLinkingRequest", "target_link_uri": launch, "label": title}
    placed = {"placements": _PLACEMENTS} if platform.issuer in _CANVAS else {}
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "initiate_login_uri": f"{tool}/lti/login",
        "redirect_uris": [launch],
        "client_name": f"linquiz: {title}",
        "jwks_uri": f"{tool}/lti/keys",
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": " ".join(each for each in SCOPES if each in platform.scopes_supported),
        _TOOL: {
            "domain": urlsplit(tool).netloc,
            "target_link_uri": launch,
            "custom_parameters": CUSTOM,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [choosing | placed],
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    }
