"""A class in the last ten seconds before a due time: `python -m benchmarks.rush [STUDENTS]`.

The server has a term of 14 quizzes, of which two are due: one that is checked problem by problem,
and one that is submitted. Beforehand, untimed, each student answers both and opens their home page.
Then each, at random moments, loads the first, saves and previews a last answer, checks it, and
submits the second. A request is timed from when the student was ready to send it.
"""

import asyncio
import json
import multiprocessing
import resource
import subprocess
import sys
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from urllib.parse import urlencode

from benchmarks.load import FORM, QUIZ, Tally, print_times, request, timed
from benchmarks.timing import LINQUIZ
from exercises.quiz.key import number_of
from grader.built_quiz import BuiltQuiz
from grader.course import load_course
from grader.services.answering import typed_in
from grader.services.state import opened
from grader.web.server import serve

DUE = datetime(2030, 4, 30, 22, tzinfo=UTC)
QUIZZES, SECONDS = 14, 10
CHECKED, SUBMITTED = "quiz13", "quiz14"
GOALS = {"save": 0.1, "check": 1}  # seconds, for the 95th percentile
MEMORY = 500  # MB


def build_term(root, students):
    names = [f"quiz{number}" for number in range(1, QUIZZES + 1)]
    for weeks, name in enumerate(reversed(names), -1):
        due = DUE - timedelta(weeks=max(0, weeks))
        marks = "on-check" if name == CHECKED else "after-due"
        settings = f'due = {due.isoformat()}\nmarks = "{marks}"\nattempts = 3\n'
        (root / f"{name}.toml").write_text(settings + QUIZ.read_text("utf-8"), "utf-8")
    (root / "roster.csv").write_text("\n".join(["id", *(f"s{n}" for n in range(students))]))
    (root / "course.toml").write_text(
        'title = "A term"\ntimezone = "UTC"\nroster = "roster.csv"\n[[group]]\nname = "All"\n'
        f"weight = 1\nquizzes = {[f'{name}.toml' for name in names]}\n"
    )
    build = [LINQUIZ, "build", root / "course.toml", "-o", root / "term", "--format", "md"]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    return root / "term"


def serve_with_clock(folder, pipe):
    """Serve, with a clock that is set to each time sent. The reply is CPU seconds and peak MB."""
    shift = DUE - timedelta(hours=12) - datetime.now(UTC)

    def obey():
        nonlocal shift
        while True:
            shift = pipe.recv() - datetime.now(UTC)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            pipe.send((process_time(), peak / (10**6 if sys.platform == "darwin" else 10**3)))

    def say(line):
        if line.startswith("Practice"):
            pipe.send(int(line.split(":")[-1].strip("/")))

    threading.Thread(target=obey, daemon=True).start()
    serve(folder, "127.0.0.1", 0, False, say, lambda: datetime.now(UTC) + shift)


@contextmanager
def serving(folder):
    ours, theirs = multiprocessing.Pipe()
    server = multiprocessing.get_context("spawn").Process(
        target=serve_with_clock, args=(folder, theirs)
    )
    server.start()
    theirs.close()
    try:
        yield ours.recv(), lambda when: ours.send(when) or ours.recv()
    finally:
        server.kill()
        server.join()


class Student:
    """What one student sends. Their last answer is new, and every other time it is wrong."""

    def __init__(self, member, quizzes):
        self.id, self.link = member.student.id, f"/s/{member.secret}/"
        self.sheets = {id: built.enrolments[self.id].sheet for id, built in quizzes.items()}
        problems = {id: built.problems.of(self.sheets[id]) for id, built in quizzes.items()}
        self.answers = {
            id: {
                label: text for each in problems[id] for label, text in each.model_answers().items()
            }
            for id in quizzes
        }
        rng = Random(self.id)
        self.problem = rng.choice(problems[CHECKED]).number
        self.label = next(iter(problems[CHECKED][self.problem - 1].labels.values()))
        right = self.answers[CHECKED].pop(self.label)
        digit = next(each for each in right if each.isdigit())
        self.last = rng.choice([right, right.replace(digit, f"1{digit}", 1)])
        load, typing, check, submit = sorted(rng.uniform(0, SECONDS - 0.1) for _ in range(4))
        self.moments = [load, typing, typing, check, submit]
        self.is_timely = {}  # by request, whether it was sent before the due time

    def saving(self, quiz, answers):
        edits = {label: {"text": text, "over": [""]} for label, text in answers.items()}
        body = {"sheet": self.sheets[quiz].code, "edits": edits}
        return f"{self.link}{quiz}/save", json.dumps(body)

    def previewing(self, quiz, label, text):
        return f"{self.link}{quiz}/preview", urlencode({"label": label, "text": text}), FORM

    def pressing(self, quiz, answers, **button):
        was = {f"was-{label}": text for label, text in answers.items()}
        form = {"sheet": self.sheets[quiz].code, "scripted": "", **button, **answers, **was}
        return f"{self.link}{quiz}/", urlencode(form), FORM

    def earlier_requests(self):
        yield (self.link,)
        for quiz, answers in self.answers.items():
            yield (f"{self.link}{quiz}/",)
            yield self.saving(quiz, answers)
            yield from (self.previewing(quiz, *each) for each in answers.items())

    def last_requests(self):
        typed = self.answers[CHECKED] | {self.label: self.last}
        own = {at: text for at, text in typed.items() if number_of(at) == self.problem}
        return {
            "load": (f"{self.link}{CHECKED}/",),
            "save": self.saving(CHECKED, {self.label: self.last}),
            "preview": self.previewing(CHECKED, self.label, self.last),
            "check": self.pressing(CHECKED, own, check=self.problem),
            "submit": self.pressing(SUBMITTED, self.answers[SUBMITTED], action="submit"),
        }


async def rush(port, student, tally, start):
    """Send each request at its moment. Only the check waits for a reply: that of its save."""

    async def send(name, moment, sent, after=None):
        await asyncio.sleep(start + moment - perf_counter())
        ready = start + moment
        if after and not after.done():
            ready = await after
        student.is_timely[name] = perf_counter() < start + SECONDS - 0.05
        if student.is_timely[name]:
            with timed(tally, name, ready):
                await request(port, *sent)
        return perf_counter()

    tasks = {}
    for moment, (name, sent) in zip(student.moments, student.last_requests().items(), strict=True):
        after = tasks["save"] if name == "check" else None
        tasks[name] = asyncio.create_task(send(name, moment, sent, after))
    await asyncio.wait_for(asyncio.gather(*tasks.values()), 120)


async def run(port, set_clock, students):
    """The tally, the server's CPU seconds in the rush, and its peak memory."""
    for student in students:
        for sent in student.earlier_requests():
            await request(port, *sent)
    tally, start = Tally(), perf_counter() + 1
    before, _ = set_clock(DUE - timedelta(seconds=SECONDS + 1))
    await asyncio.gather(*(rush(port, each, tally, start) for each in students))
    after, memory = set_clock(DUE)
    return tally, after - before, memory


def lost(folder, students):
    """How many timely saves, checks and submissions the record lacks."""
    with opened(folder / CHECKED) as first, opened(folder / SUBMITTED) as second:
        missing = 0
        for each in students:
            problem = first.standing(each.id).current[each.problem - 1]
            found = {
                "save": typed_in([problem])[each.label] == each.last,
                "check": problem.tries_used == 1,
                "submit": second.standing(each.id).is_submitted,
            }
            missing += sum(each.is_timely[name] and not kept for name, kept in found.items())
        return missing


def measure(folder):
    """Print the figures for this built term. Returns whether any goal was missed."""
    quizzes = {id: BuiltQuiz(folder / id) for id in (CHECKED, SUBMITTED)}
    students = [Student(each, quizzes) for each in load_course(folder).students]
    with serving(folder) as (port, set_clock):
        tally, cpu, memory = asyncio.run(run(port, set_clock, students))
    missing = lost(folder, students)
    unsent = sum(not timely for each in students for timely in each.is_timely.values())
    print(f"{len(students)} students in the last {SECONDS} s, in a term of {QUIZZES} quizzes\n")
    print_times(tally)
    print(f"\nErrors: {dict(tally.errors) or 0}. Timely answers lost: {missing}.")
    print(f"Not sent, since the time was over: {unsent}.")
    print(f"The server used {cpu:.1f} s of CPU, and {memory:.0f} MB at most.")
    is_slow = any(quantiles(tally.times[name], n=20)[18] >= goal for name, goal in GOALS.items())
    return bool(tally.errors or missing or is_slow or memory >= MEMORY)


def main(students=500):
    with TemporaryDirectory() as root:
        return measure(build_term(Path(root), students))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
