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
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import WSGITask

from exercises.errors import InputError
from exercises.files import write_atomically
from grader.built_quiz import require_built
from grader.intake.record import Record
from grader.web.app import create_app
from grader.web.limits import MAX_REQUEST, THREADS
from grader.web.site import Site
from grader.web.writer import write_ahead

LINK_FILE = "instructor-link.txt"
STOPPING_TIME = 8  # seconds, for requests that are under way
_CONNECTIONS = 500  # Windows can watch no more than 512


class _LastTask(WSGITask):
    """Waitress looks at every open connection at every step, so a class must not keep theirs."""

    def start(self) -> None:
        super().start()
        self.close_on_finish = True


class _OneRequest(HTTPChannel):
    task_class = _LastTask


class WithoutSecrets(logging.Formatter):
    """Waitress names the address of a request that fails."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"(?i)[0-9a-f]{32}", "…", super().format(record))


def serve(
    folder: Path | None, host: str, port: int, no_sandbox: bool, say: Callable[[str], None]
) -> None:
    """Until it is interrupted."""
    if folder:
        require_built(folder)
    with _listen(host, port) as listener, ExitStack() as stack:
        handler = logging.StreamHandler()
        handler.setFormatter(WithoutSecrets("%(asctime)s %(message)s"))
        logging.basicConfig(handlers=[handler])
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        sys.setswitchinterval(0.001)  # or a save waits 5 ms at every step while a sheet is marked
        site = None
        if folder:
            record = stack.enter_context(Record.open(folder))
            stack.enter_context(write_ahead(record))
            site = Site(folder, record, partial(datetime.now, UTC), no_sandbox)
        server = create_server(
            create_app(site),
            sockets=[listener],
            threads=THREADS,
            connection_limit=_CONNECTIONS,
            asyncore_use_poll=True,
            channel_timeout=10,
            cleanup_interval=2,
            max_request_header_size=32_000,
            max_request_body_size=10 * MAX_REQUEST,  # up to here, the refusal is a proper page
            ident="linquiz",
        )
        server.channel_class = _OneRequest  # type: ignore[union-attr]
        signal.signal(signal.SIGTERM, _stop)
        signal.signal(signal.SIGINT, _stop)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        say(f"Practice: {address}/")
        if site:
            _announce(site, address, say)
        gc.freeze()  # or every full collection stops everyone to look through sympy and the key
        server.run()


def _stop(*_: object) -> None:
    """Begin an orderly exit. If it hangs, print where, and end: every save is on the disk."""
    faulthandler.dump_traceback_later(STOPPING_TIME, exit=True)
    raise KeyboardInterrupt


def _announce(site: Site, address: str, say: Callable[[str], None]) -> None:
    key, path = site.edition().built.key, site.folder / LINK_FILE
    link = f"{key.base_url or address}/i/{key.secret}/"
    write_atomically(path, f"{link}\n", private=True)
    whole = "" if key.base_url else f" (put {address} before each, or build with --base-url)"
    say(f"Students: their links are in {site.folder / 'links.csv'}{whole}")
    # Anything but a terminal is likely to be a log.
    say(f"Instructor: {link if sys.stdout.isatty() else f'the link is in {path}'}")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"cannot listen on {host}, port {port}: {error.strerror}. Choose another with --host "
            "or --port."
        ) from None
