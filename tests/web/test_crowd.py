"""A class using the real server all at once."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from benchmarks.load import serving
from exercises.students import Roster, Student
from grader.marking.mark import Mark, Status
from grader.web.cores import on_all_cores, on_one_core
from grader.web.lanes import time_unread

ROUNDS = 8
CROWD = Roster([Student(f"s{number}") for number in range(16)])


def fetch(address, data=None, kind="application/x-www-form-urlencoded"):
    request = Request(address, data and data.encode(), {"Content-Type": kind})
    with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
        return reply.read()


def test_loads_saves_submits_and_scores_at_once_all_get_replies(quiz):
    quiz.rebuild('marks = "on-submit"', roster=CROWD)

    def student(enrolment):
        link, sheet, last = f"{site}/s/{enrolment.secret}/", enrolment.sheet.code, ""
        for turn in range(ROUNDS):
            fetch(link)
            edits = {"2": {"text": (text := f"[{turn}, 1]"), "over": [last]}}
            fetch(f"{link}save", json.dumps({"sheet": sheet, "edits": edits}), "application/json")
            fetch(link, urlencode({"sheet": sheet, "action": "submit"}))
            last = text

    def instructor():
        for _ in range(ROUNDS):
            fetch(f"{site}/i/{quiz.key.secret}/")

    with ThreadPoolExecutor(20) as pool, serving(quiz.folder) as (_, port):
        site = f"http://127.0.0.1:{port}"
        visits = [pool.submit(student, each) for each in quiz.key.enrolled]
        for visit in [*visits, pool.submit(instructor), pool.submit(instructor)]:
            visit.result()
    assert quiz.answers("2") == {each.id: f"[{ROUNDS - 1}, 1]" for each in CROWD.students}


STUCK = """
import threading
from grader.web import server

server.STOPPING_TIME = 1
threading.Thread(target=threading.Event().wait).start()  # which an orderly exit would wait for
server.serve(None, "127.0.0.1", 0, False, lambda line: print(line, flush=True))
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch")
def test_sigterm_ends_a_stuck_server():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STUCK], **pipes) as server:
        try:
            fetch(server.stdout.readline().decode().split()[-1])
            server.send_signal(signal.SIGTERM)
            assert b"threading.py" in server.communicate(timeout=30)[1]  # where it was stuck
        finally:
            server.kill()


SLOW = """
import resource, sys, time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from grader.web import server

resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
folder = Path(sys.argv[1])
due = datetime(2030, 3, 5, 22, tzinfo=UTC)
clock = lambda: due + timedelta(seconds=600 if (folder / "past").exists() else -1)
server.serve(folder, "127.0.0.1", 0, False, lambda line: print(line, flush=True), clock)
"""


@contextmanager
def serving_at_the_due_time(folder):
    """With 256 open files at most. Its clock passes the due time once `past` is in the folder."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SLOW, folder], **pipes) as server:
        try:
            yield server.stdout.readline().split()[-1].rstrip("/")
        finally:
            server.kill()
        assert "Traceback" not in server.stderr.read()


def saving(enrolment, text):
    edits = {"2": {"text": text, "over": [""]}}
    return json.dumps({"sheet": enrolment.sheet.code, "edits": edits})


def begun(site, path, body, withheld=0):
    """A connection on which a request has been sent, but for its last `withheld` bytes."""
    connection = HTTPConnection(site.removeprefix("http://"), timeout=60)
    connection.putrequest("POST", path)
    connection.putheader("Content-Length", str(len(body)))
    connection.endheaders(body[: len(body) - withheld].encode())
    return connection


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on open files to set")
def test_what_arrives_in_time_counts_however_long_it_waits(quiz):
    quiz.rebuild(roster=Roster([Student(f"s{number}") for number in range(50)]))
    *timely, slow = quiz.key.enrolled
    with serving_at_the_due_time(quiz.folder) as site:

        def rush(_):  # while this holds the record, no save can be written
            sent = [begun(site, f"/s/{e.secret}/save", saving(e, "82, 91")) for e in timely]
            unfinished = begun(site, f"/s/{slow.secret}/save", saving(slow, "82, 91"), withheld=1)
            fetch(f"{site}/static/style.css")  # by whose reply the others have arrived
            (quiz.folder / "past").touch()
            unfinished.send(b"}")
            return [*sent, unfinished]

        statuses = [each.getresponse().status for each in quiz.record.commit(rush)]
    assert statuses == [200] * len(timely) + [409]
    assert quiz.answers("2") == {each.student.id: "82, 91" for each in timely}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on open files to set")
def test_more_connections_than_files_wait_their_turn(quiz):
    quiz.rebuild(roster=CROWD)
    with serving_at_the_due_time(quiz.folder) as site:
        crowd = [(f"/s/{each.secret}/save", saving(each, "1")) for each in quiz.key.enrolled] * 20
        waiting = [begun(site, *each, withheld=1) for each in crowd]
        for connection in waiting:
            connection.send(b"}")
        assert {each.getresponse().status for each in waiting} == {200}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells when bytes arrived")
def test_the_wait_to_be_accepted_is_taken_off_a_requests_time():
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()) as client,
    ):
        time.sleep(0.2)
        sent = time.monotonic()
        client.sendall(b"an answer")
        time.sleep(0.2)
        with listener.accept()[0] as accepted:
            accepted.recv(100)
            assert 0.1 < time_unread(accepted).total_seconds() <= time.monotonic() - sent


def test_code_that_loops_holds_up_no_other_page(serve, monkeypatch):
    quiz = serve('marks = "on-submit"', '[[problem]]\nexercise = "code-vectors"\nparts = ["std"]')
    looping, done = threading.Semaphore(0), threading.Event()

    def mark_code(jobs, **_):
        if "loop" in str(jobs[0].files):
            looping.release()
            done.wait(60)
        return [{"std": Mark(Status.CORRECT, 1)}]

    monkeypatch.setattr("grader.marking.code.marking.mark_code", mark_code)
    quiz.rebuild(
        'marks = "on-submit"', '[[problem]]\nexercise = "code-vectors"\nparts = ["std"]', CROWD
    )
    *loopers, honest = [each.id for each in CROWD.students[:4]]
    for id in (*loopers, honest):
        text = f"x = '{'loop' * (id != honest)} {id}'"
        quiz.send(id, {"code_vectors.py": (BytesIO(text.encode()), "a.py")})
    with ThreadPoolExecutor() as pool:
        pages = [pool.submit(quiz.app.test_client().get, quiz.link(id)) for id in loopers]
        assert all(looping.acquire(timeout=30) for _ in loopers)
        assert quiz.page(honest).select_one(".score strong").text == "1"
        assert all("being marked" in each.result().text for each in pages)
        done.set()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a thread choose its cores")
def test_the_servers_threads_share_a_core_and_students_code_gets_all():
    def of_a_program():
        command = [sys.executable, "-c", "import os; print(len(os.sched_getaffinity(0)))"]
        return int(subprocess.check_output(command))

    before = of_a_program()
    with on_one_core():
        assert of_a_program() == 1
        with on_all_cores():
            assert of_a_program() == before
    assert of_a_program() == before
