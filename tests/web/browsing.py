"""A served application in a real browser."""

import threading
from contextlib import contextmanager
from functools import cache

from axe_playwright_python.sync_playwright import Axe
from werkzeug.serving import make_server

PHONE, LAPTOP = {"width": 340, "height": 700}, {"width": 1280, "height": 800}
_axe = cache(Axe)


@contextmanager
def listening(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()


@contextmanager
def watched(page):
    """The page on a phone, with no error in a script and nothing that its policy blocks."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    page.set_viewport_size(PHONE)
    yield page
    assert not errors, errors


def is_sound(page):
    """Assert that the page fits its window, and has no axe violation."""
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    results = _axe().run(page)
    assert results.violations_count == 0, results.generate_report()
