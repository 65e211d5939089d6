"""A term as an LTI tool: its keys, its platforms, and the courses that are tied to it."""

import threading
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from exercises.quiz.revising import new_secret
from grader.built_quiz import digest
from grader.course import Course
from grader.lms.lti import registration
from grader.lms.lti.client import Client
from grader.lms.lti.keys import PlatformKeys, new_key, public_key
from grader.lms.lti.launch import Launch
from grader.lms.lti.transport import PlatformError
from grader.platforms import Platform
from grader.store.lti import Column, Context, Fetch, Invitation, LtiStore, Registration, ToolKey

INVITATION_LIFE = timedelta(days=14)
_OLD_KEY_LIFE = timedelta(minutes=10)  # for the tokens that it has already signed


class Tool:
    def __init__(
        self,
        folder: Path,
        course: Callable[[], Course],
        clock: Callable[[], datetime],
        change_class: Callable[..., None],  # `term_build.change_class`, for this folder
    ) -> None:
        self.course, self.clock, self.change_class = course, clock, change_class
        self.store = LtiStore(folder)
        self._first_key, self._making = "", threading.Lock()
        self._keys: dict[Platform, PlatformKeys] = {}
        self._clients: dict[Platform, Client] = {}

    # The tool's key

    def key(self) -> str:
        """The private key that signs. The first use makes it."""
        if current := [each.pem for each in self.store.all(ToolKey) if not each.retired]:
            return current[0]
        with self._making:
            self._first_key = self._first_key or new_key()
        self.store.put(ToolKey(self._first_key))
        return self._first_key

    def key_set(self) -> dict[str, Any]:
        """The public keys that platforms should accept."""
        since, pems = self.clock() - _OLD_KEY_LIFE, [self.key()]
        pems += [old.pem for old in self.store.all(ToolKey) if old.retired and old.retired > since]
        return {"keys": list(map(public_key, pems))}

    def rotate_key(self) -> None:
        """Sign with a new key from now on."""
        before = self.store.all(ToolKey)
        retired = [replace(each, retired=self.clock()) for each in before if not each.retired]
        self.store.put(*retired, ToolKey(new_key()), remove=before)

    # Platforms

    def platforms(self) -> dict[str, Platform]:
        """Every platform, by id. One in the course file takes the place of its registration."""
        registered = (each.platform for each in self.store.all(Registration))
        return {each.id: each for each in (*registered, *self.course().platforms)}

    def keys_of(self, platform: Platform) -> PlatformKeys:
        return self._keys.setdefault(platform, PlatformKeys(platform))

    def client_of(self, platform: Platform) -> Client:
        return self._clients.setdefault(platform, Client(platform, self.key))

    def invite(self) -> str:
        """A code that lets one platform register. Any earlier one stops working."""
        code = new_secret()
        invitation = Invitation(digest(code), self.clock() + INVITATION_LIFE)
        self.store.put(invitation, remove=self.store.all(Invitation))
        return code

    def invitation(self, code: str) -> Invitation | None:
        """The invitation with this code, unless it is used or too old."""
        found = self.store.get(Invitation, digest(code))
        return found if found and self.clock() < found.expires else None

    def register(self, invitation: Invitation, url: str, token: str, address: str) -> Platform:
        """Register with the platform whose configuration is at `url`, and use up the invitation."""
        platform = registration.register(url, token, address, self.course().title)
        if platform.id in self.platforms():
            raise PlatformError("A platform with this issuer and client id is already registered.")
        self.store.put(Registration(platform.id, platform), remove=[invitation])
        return platform

    def add_host(self, id: str, origin: str) -> None:
        """Give a platform that dynamic registration added one more host."""
        for each in self.store.all(Registration, id):
            hosts = (*each.platform.hosts, origin)
            self.store.put(Registration(id, replace(each.platform, hosts=hosts)))

    def unregister(self, id: str) -> None:
        """Forget a platform that dynamic registration added, and untie its courses."""
        tied = [each for each in self.store.all(Context) if each.platform == id]
        self.store.put(remove=[*self.store.all(Registration, id), *tied])

    # Ties

    def platform_of(self, context: Context) -> Platform | None:
        """The platform of a course, if that course is tied to ours."""
        platform = self.platforms().get(context.platform)
        is_tied = platform and (context.tied_by or context.name in platform.contexts)
        return (
            platform
            if platform and is_tied and platform.has_deployment(context.deployment)
            else None
        )

    def tied(self) -> list[tuple[Context, Platform]]:
        """The tied courses from which anybody has come, each with its platform."""
        contexts = self.store.all(Context)
        return [(each, platform) for each in contexts if (platform := self.platform_of(each))]

    def context_of(self, launch: Launch, tied_by: str = "") -> Context | None:
        """The launch's course, or None if it is not tied. With `tied_by`, it is from now on.

        What the launch tells of the course's services and columns is put on record.
        """
        names = launch.platform.id, launch.deployment, launch.context
        known = self.store.get(Context, id := digest(*names))
        before = known or Context(id, *names)
        context = replace(
            before,
            title=launch.title or before.title,
            tied_by=tied_by or before.tied_by,
            link=before.link or launch.link,
            columns_url=launch.columns_url or before.columns_url,
            members_url=launch.members_url or before.members_url,
        )
        if not self.platform_of(context):
            return None
        if context != known:
            self.store.put(context, remove=self.store.all(Fetch, id))
        if launch.link and launch.quiz in self.course().quizzes:
            self._note_column(context, launch)
        return context

    def untie(self, id: str) -> None:
        """Undo a tie that was made in the browser. Its visitors are shut out at once."""
        self.store.put(remove=self.store.all(Context, id))

    def fetch_soon(self, context: str, wait: timedelta = timedelta()) -> None:
        """Have a course's members and columns fetched again after this time."""
        last = self.store.all(Fetch, context)
        self.store.put(*(replace(each, next=self.clock() + wait) for each in last))

    def _note_column(self, context: Context, launch: Launch) -> None:
        known = self.store.get(Column, context.id, launch.link)
        url = launch.column_url or (known.url if known else "")
        column = Column(context.id, launch.link, launch.quiz, url)
        if column != known and (url or (launch.wants_column and context.columns_url)):
            twins = [each for each in self.store.all(Column, context.id) if url and each.url == url]
            self.store.put(column, remove=twins)
            if not url:
                self.fetch_soon(context.id)
