"""A rush of LTI launches: `python -m benchmarks.launches [QUIZZES [STUDENTS [SECONDS]]]`.

A launch is timed from when it was due: the login, the launch, and then the quiz's page. The class
comes once when all are on the roster, and once when none is, so that each is dealt a sheet for
every quiz. The platform's signing runs on the same machine, and is in the time.
"""

import asyncio
import re
import shutil
import sys
import threading
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import psutil
from flask import Flask
from werkzeug.serving import make_server

from benchmarks.load import FORM, QUIZ, serving
from benchmarks.timing import LINQUIZ, run, shown
from grader.lms.lti.keys import new_key, public_key, signed
from grader.lms.lti.people import CLAIM

GOAL = 1  # seconds, for the 95th percentile
KEY = new_key()
COURSE = """roster = "{roster}"
[[group]]
name = "Homework"
quizzes = {quizzes}
[[lti]]
issuer = "{url}"
client_id = "abc"
deployments = ["1"]
contexts = ["course"]
auth_url = "{url}/auth"
token_url = "{url}/token"
keys_url = "{url}/keys"
"""


def platform():
    """The address of a platform that has only its keys."""
    app = Flask(__name__)
    app.get("/keys")(lambda: {"keys": [public_key(KEY)]})
    server = make_server("127.0.0.1", 0, app)
    server.log = server.RequestHandlerClass.log = lambda *_: None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.port}"


async def exchange(port, path, expected, body="", cookie=""):
    """The headers of the reply, which must have the expected status."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
        head += f"Cookie: {cookie}\r\nContent-Type: {FORM}\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(f"{head}{body}".encode())
        headers = (await reader.read()).partition(b"\r\n\r\n")[0].decode()
    if int(headers.split()[1]) != expected:
        raise ValueError(headers.splitlines()[0])
    return dict(re.findall(r"(?m)^([\w-]+): (.*?)\r?$", headers))


async def launch(port, url, login, due):
    await asyncio.sleep(due - perf_counter())
    begun = await exchange(port, "/lti/login?" + urlencode({"iss": url, "login_hint": login}), 302)
    asked = dict(parse_qsl(urlsplit(begun["Location"]).query))
    message = {
        "message_type": "LtiResourceLinkRequest",
        "version": "1.3.0",
        "deployment_id": "1",
        "target_link_uri": asked["redirect_uri"],
        "roles": ["Learner"],
        "context": {"id": "course"},
        "resource_link": {"id": "link"},
        "custom": {"login": login, "quiz": "hw0"},
    }
    claims = {"iss": url, "aud": "abc", "sub": login, "nonce": asked["nonce"]}
    token = signed(claims | {CLAIM + name: value for name, value in message.items()}, KEY)
    form = urlencode({"state": asked["state"], "id_token": token})
    entered = await exchange(port, "/lti/launch", 303, form, begun["Set-Cookie"].split(";")[0])
    await exchange(port, urljoin("/lti/launch", entered["Location"]), 200)
    return perf_counter() - due


async def rush(port, url, logins, seconds):
    await launch(port, url, "first", perf_counter())  # which loads the templates
    start, step = perf_counter(), seconds / len(logins)
    launches = (launch(port, url, each, start + n * step) for n, each in enumerate(logins))
    return await asyncio.gather(*launches, return_exceptions=True)


def measure(root, url, logins, seconds, roster, count):
    quizzes = [f"hw{n}.toml" for n in range(count)]
    for name in quizzes:
        shutil.copy(QUIZ, root / name)
    (root / "roster.csv").write_text("\n".join(["id", "first", *logins]))
    (root / "course.toml").write_text(COURSE.format(roster=roster, quizzes=quizzes, url=url))
    run(LINQUIZ, "build", root / "course.toml", "-o", root / "term", "--format", "md")
    with serving(root / "term") as (server, port):
        before = sum(psutil.Process(server.pid).cpu_times()[:2])
        outcomes = asyncio.run(rush(port, url, logins, seconds))
        cpu = sum(psutil.Process(server.pid).cpu_times()[:2]) - before
    times = [each for each in outcomes if isinstance(each, float)]
    high = quantiles(times, n=20)[-1]
    print(
        f"{'None' if roster == 'lti' else 'All'} on the roster: {len(times)} of {len(logins)} got "
        f"in. Median {shown(median(times))}, 95th percentile {shown(high)} (goal {GOAL} s), "
        f"{shown(cpu / len(logins))} of the server's CPU each.",
        *{repr(each) for each in outcomes if not isinstance(each, float)},
    )


def main(quizzes=1, students=500, seconds=10):
    url, logins = platform(), [f"s{n}" for n in range(students)]
    for roster in ("roster.csv", "lti"):
        with TemporaryDirectory() as root:
            measure(Path(root), url, logins, seconds, roster, quizzes)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
