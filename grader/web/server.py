"""Running the application under waitress."""

import faulthandler
import gc
import logging
import re
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from waitress.server import create_server

from exercises.errors import InputError
from exercises.files import write_atomically
from grader.course import is_term
from grader.exports.links import LINKS, STAFF_LINKS
from grader.services.links import link_folder, people_in
from grader.services.state import now
from grader.web.app import create_app
from grader.web.cores import on_one_core
from grader.web.lanes import Lanes, timing_channel
from grader.web.limits import MAX_FORM
from grader.web.site import served_site

LINK_FILE = "instructor-link.txt"
STOPPING_TIME = 8  # seconds, for requests that are under way
_CONNECTIONS = 4_000
_OWN_FILES = 120  # that the server needs for templates and students' code
_QUIZ_FILES = 8  # and for each quiz's record


class WithoutSecrets(logging.Formatter):
    """A log without links' secrets: waitress names the address of a request that fails."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"(?i)[0-9a-f]{32}", "…", super().format(record))


def serve(
    folder: Path | None,
    host: str,
    port: int,
    no_sandbox: bool,
    say: Callable[[str], None],
    clock: Callable[[], datetime] = now,
) -> None:
    """Serve practice, and the quiz or the term in `folder`, until interrupted."""
    if folder and (term := link_folder(folder)) != folder:
        raise InputError(f"{folder} is one quiz of a term. Serve all of it: linquiz serve {term}")
    with listen(host, port) as listener, on_one_core(), ExitStack() as stack:
        handler = logging.StreamHandler()
        handler.setFormatter(WithoutSecrets("%(asctime)s %(message)s"))
        logging.basicConfig(handlers=[handler])
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        sys.setswitchinterval(0.0002)  # or a save waits 5 ms at every step while a sheet is marked
        site = stack.enter_context(served_site(folder, no_sandbox, clock))
        lanes = Lanes()
        server = create_server(
            create_app(site),
            map=lanes.connections,
            _dispatcher=lanes,  # type: ignore[arg-type]
            sockets=[listener],
            connection_limit=_most_connections(_OWN_FILES + _QUIZ_FILES * len(site.quizzes)),
            backlog=_CONNECTIONS,
            asyncore_use_poll=True,
            channel_timeout=10,
            cleanup_interval=2,
            max_request_header_size=32_000,
            max_request_body_size=2 * MAX_FORM,  # up to here, the refusal is a proper page
            ident="linquiz",
        )
        server.channel_class = timing_channel(clock)  # type: ignore[union-attr]
        signal.signal(signal.SIGTERM, _stop)
        signal.signal(signal.SIGINT, _stop)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        say(f"Practice: {address}/")
        if folder:
            _announce(folder, address, say)
        if site.lti:
            stack.enter_context(site.lti.running())
        gc.freeze()  # or every full collection stops everyone to look through sympy and the key
        server.run()


def _most_connections(own_files: int) -> int:
    """How many connections this process can hold, once it may open all the files that it can."""
    if sys.platform == "win32":
        return 500  # it can watch no more than 512
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * _CONNECTIONS + own_files  # a large request or reply goes through a file
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    return max(8, (allowed - own_files) // 2)


def _stop(*_: object) -> None:
    """Begin an orderly exit. If it hangs, print where, and end: every save is on the disk."""
    faulthandler.dump_traceback_later(STOPPING_TIME, exit=True)
    raise KeyboardInterrupt


def _announce(folder: Path, address: str, say: Callable[[str], None]) -> None:
    course, path = people_in(folder), folder / LINK_FILE
    link = ("" if course.base_url else address) + course.link(course.staff[0])
    write_atomically(path, f"{link}\n", private=True)
    whole = "" if course.base_url else f" (put {address} before each, or build with --base-url)"
    say(f"Students: their links are in {folder / LINKS}{whole}")
    # Anything but a terminal is likely to be a log.
    say(f"Instructor: {link if sys.stdout.isatty() else f'the link is in {path}'}")
    if is_term(folder) and course.staff[1:]:
        say(f"Staff: their links are in {folder / STAFF_LINKS}")


def listen(host: str, port: int) -> socket.socket:
    """A socket that listens there, or raise `InputError`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"cannot listen on {host}, port {port}: {error.strerror}. Choose another with --host "
            "or --port."
        ) from None
