"""A class using the real server all at once."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from benchmarks.load import serving
from exercises.students import Roster, Student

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
