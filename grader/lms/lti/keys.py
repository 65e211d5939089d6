"""The tool's key, which signs what we send, and a platform's keys, which check what it sends."""

import threading
import time
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from math import inf
from secrets import token_hex
from typing import Any

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm
from msgspec import Struct

from grader.lms.lti.transport import PlatformError, fetch
from grader.platforms import Platform

ALGORITHM = "RS256"
LEEWAY = 120  # seconds by which a platform's clock may differ from ours
_KEPT = 3_600  # seconds, for a platform's keys
_BETWEEN_FETCHES = 5  # seconds, or forged tokens would have us flood the platform


def new_key() -> str:
    """A private key, as PEM text."""
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    key = rsa.generate_private_key(public_exponent=65_537, key_size=2_048)
    return key.private_bytes(*form, serialization.NoEncryption()).decode()


def public_key(pem: str) -> dict[str, Any]:
    """The public half of a private key, as an entry of a key set."""
    numbers = RSAAlgorithm.to_jwk(_loaded(pem).key.public_key(), as_dict=True)
    id = sha256(numbers["n"].encode()).hexdigest()[:16]
    return {name: numbers[name] for name in ("kty", "n", "e")} | {
        "kid": id,
        "alg": ALGORITHM,
        "use": "sig",
    }


def signed(claims: dict[str, Any], pem: str) -> str:
    """A token with these claims, good for a few minutes even on a clock that is behind ours."""
    now = int(time.time())
    claims = claims | {"iat": now - LEEWAY, "exp": now + 300, "jti": token_hex(16)}
    return jwt.encode(claims, _loaded(pem), ALGORITHM, {"kid": public_key(pem)["kid"]})


@lru_cache(maxsize=8)
def _loaded(pem: str) -> jwt.PyJWK:
    key = serialization.load_pem_private_key(pem.encode(), None)
    assert isinstance(key, rsa.RSAPrivateKey)
    return jwt.PyJWK(RSAAlgorithm.to_jwk(key, as_dict=True), ALGORITHM)


class _KeySet(Struct):
    keys: list[dict[str, Any]]


class PlatformKeys:
    """A platform's public keys. They are fetched again when old, or when one is missing."""

    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._fetched = self._rests_until = -inf
        self._failure = ""
        self._lock = threading.Lock()  # so that launches that come together share one fetch

    def find(self, id: str | None) -> jwt.PyJWK | None:
        """The key with this id, or None. Raises `PlatformError` if the set cannot be fetched."""
        if id not in self._keys or time.monotonic() > self._fetched + _KEPT:
            self._fetch(self._fetched)
        if id not in self._keys and self._failure:
            raise PlatformError(self._failure)
        return self._keys.get(id)

    def _fetch(self, unless_since: float) -> None:
        with self._lock:
            if self._fetched > unless_since or time.monotonic() < self._rests_until:
                return
            is_first = not self._keys
            try:
                entries = fetch(self._platform, self._platform.keys_url).json(_KeySet).keys
                self._keys, self._fetched, self._failure = _usable(entries), time.monotonic(), ""
            except PlatformError as error:  # the keys that we have go on serving
                self._failure = str(error)
            if self._failure or not is_first:
                self._rests_until = time.monotonic() + _BETWEEN_FETCHES


def _usable(entries: list[dict[str, Any]]) -> dict[str | None, jwt.PyJWK]:
    """The RSA keys by id. A token that names none gets the only one, if there is just one."""
    keys: dict[str | None, jwt.PyJWK] = {}
    for entry in entries:
        with suppress(jwt.PyJWTError, ValueError, TypeError):
            keys[str(entry.get("kid"))] = jwt.PyJWK(entry, ALGORITHM)
    if not keys:
        raise PlatformError("The platform's key set has no RSA key.")
    if len(keys) == 1:
        (keys[None],) = keys.values()
    return keys
