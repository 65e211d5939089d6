"""An LTI platform, such as a university's Canvas, and the addresses that are its own."""

import re
from hashlib import sha256

from msgspec import Struct

_ORIGIN = re.compile(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d{1,5})?(?:[/?#][!-~]*)?")
_LOOPBACK = re.compile(r"https?://(localhost|127(\.\d+){3}|\[::1\])(:\d+)?")


class Platform(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One registration of this tool, from `[[lti]]` or by dynamic registration."""

    issuer: str
    client_id: str
    deployments: tuple[str, ...] = ()  # with none, any: a course's tie names its own
    contexts: tuple[str, ...] = ()  # its courses that the course file ties to ours
    auth_url: str
    token_url: str
    keys_url: str
    audience: str = ""  # of a request for a token, where that is not `token_url`
    hosts: tuple[str, ...] = ()  # its origins besides those of the addresses above

    @property
    def id(self) -> str:
        return sha256(f"{self.issuer}\n{self.client_id}".encode()).hexdigest()[:12]

    @property
    def origins(self) -> list[str]:
        """The only places that are sent a token, or may put our pages in a frame."""
        urls = *self.hosts, self.issuer, self.auth_url, self.token_url, self.keys_url
        return list(dict.fromkeys(filter(None, map(origin_of, urls))))

    def has_deployment(self, id: str) -> bool:
        return id in self.deployments if self.deployments else bool(id)


def origin_of(url: str) -> str:
    """The scheme, host and port of an address, or "" unless it is HTTPS or on loopback."""
    if not (found := _ORIGIN.fullmatch(url.lower())):
        return ""
    scheme, host, port = found.groups("")
    origin = f"{scheme}://{host}{'' if (scheme, port) == ('https', ':443') else port}"
    return origin if scheme == "https" or _LOOPBACK.fullmatch(origin) else ""


def origin_of_host(host: str) -> str:
    """The origin of a host that somebody typed, with or without https://, or "" if it is none."""
    return origin_of(host.strip() if "://" in host else f"https://{host.strip()}")


def is_loopback(url: str) -> bool:
    """Whether the address is on this machine."""
    return bool(_LOOPBACK.fullmatch(origin_of(url)))
