"""A class answering at once, then `kill -9`: `python -m benchmarks.load [STUDENTS [SECONDS]]`.

Every 5 s each student saves one answer and previews it. One time in ten they load their page first,
and one time in twenty they submit. The instructor reloads the scores 10 s after they last came. A
save is timed from when it was due.
"""

import asyncio
import json
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urlencode

from benchmarks.timing import LINQUIZ
from exercises.quiz.key import load_key

QUIZ = Path(__file__).with_name("quiz.toml")
FORM = "application/x-www-form-urlencoded"
GOAL = 0.1  # seconds, for the 95th percentile


@dataclass
class Tally:
    times: dict = field(default_factory=lambda: defaultdict(list))
    errors: Counter = field(default_factory=Counter)
    # By link and label: the last answer that was acknowledged, and any sent since.
    allowed: dict = field(default_factory=dict)
    killed: bool = False


@contextmanager
def serving(folder):
    command = [LINQUIZ, "serve", str(folder), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, int(server.stdout.readline().split(":")[-1].strip("/\n"))
        finally:
            server.kill()


async def request(port, path, body="", kind="application/json"):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
        head += f"Content-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(f"{head}{body}".encode())
        headers = (await reader.readuntil(b"\r\n\r\n")).lower()
        content = await reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))
    if (status := int(headers.split()[1])) not in (200, 303):
        raise ValueError(f"status {status}")
    return content


@contextmanager
def timed(tally, name, start):
    try:
        yield
        tally.times[name].append(perf_counter() - start)
    except (OSError, EOFError, ValueError) as error:
        if tally.killed:
            raise asyncio.CancelledError from None
        tally.errors[f"{name}: {error}"] += 1


async def student(port, enrolment, tally, start, interval):
    link, rng = f"/s/{enrolment.secret}/", Random(enrolment.student.id)
    labels = [label for label, _, _ in enrolment.sheet.labels()]
    for turn in count(rng.random()):
        due = start + turn * interval
        if rng.random() < 0.1:
            await asyncio.sleep(due - interval / 2 - perf_counter())
            with timed(tally, "page", perf_counter()):
                await request(port, link)
        await asyncio.sleep(due - perf_counter())
        label, text = rng.choice(labels), f"{rng.randrange(10**6)}/7, {int(turn)}"
        allowed = tally.allowed.setdefault((link, label), [""])
        edits = {label: {"text": text, "over": list(allowed)}}
        allowed.append(text)
        with timed(tally, "save", due):
            body = json.dumps({"sheet": enrolment.sheet.code, "edits": edits})
            if json.loads(await request(port, f"{link}save", body))["conflicts"]:
                raise ValueError("conflict")
            del allowed[:-1]
        with timed(tally, "preview", perf_counter()):
            form = urlencode({"label": label, "text": text})
            await request(port, f"{link}preview", form, FORM)
        if rng.random() < 0.05:
            with timed(tally, "submit", perf_counter()):
                form = urlencode({"sheet": enrolment.sheet.code, "action": "submit-anyway"})
                await request(port, link, form, FORM)


async def instructor(port, key, tally):
    while True:
        await asyncio.sleep(10)
        with timed(tally, "scores", perf_counter()):
            await request(port, f"/i/{key.secret}/")


async def load(server, port, key, seconds, interval):
    for enrolment in key.students:
        await request(port, f"/s/{enrolment.secret}/")
    tally, start = Tally(), perf_counter() + interval / 5
    work = [student(port, each, tally, start, interval) for each in key.students]
    tasks = [asyncio.create_task(each) for each in (*work, instructor(port, key, tally))]
    await asyncio.sleep(start + seconds - perf_counter())
    tally.killed = True
    server.kill()
    for task in tasks:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    return tally


async def lost(port, key, tally):
    """How many acknowledged answers a restarted server does not have."""
    saved = {}
    for enrolment in key.students:
        link, body = f"/s/{enrolment.secret}/", {"sheet": enrolment.sheet.code, "edits": {}}
        saved[link] = json.loads(await request(port, f"{link}save", json.dumps(body)))
    places = tally.allowed.items()
    return sum(saved[link]["answers"][label] not in allowed for (link, label), allowed in places)


def run(folder, seconds, interval=5):
    """The tally, and the number of answers lost."""
    key = load_key(folder)
    with serving(folder) as (server, port):
        tally = asyncio.run(load(server, port, key, seconds, interval))
    with serving(folder) as (_, port):
        return tally, asyncio.run(lost(port, key, tally))


def print_times(tally):
    print("| Request | Count | Median | 95th percentile | Slowest |\n|---|--:|--:|--:|--:|")
    for name, times in tally.times.items():
        if len(times) > 1:
            cuts = quantiles(times, n=20, method="inclusive")
            figures = " | ".join(f"{1000 * t:,.0f} ms" for t in (cuts[9], cuts[18], max(times)))
            print(f"| {name} | {len(times):,} | {figures} |")


def main(students=500, seconds=60):
    with TemporaryDirectory() as folder:
        build = [LINQUIZ, "build", QUIZ, "--variants", str(students), "-o", folder]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        tally, missing = run(Path(folder), seconds)
    print(f"{students} students for {seconds} s\n")
    print_times(tally)
    print(f"\nErrors: {dict(tally.errors) or 0}. Answers lost to kill -9: {missing}.")
    return bool(tally.errors or missing or quantiles(tally.times["save"], n=20)[18] >= GOAL)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
