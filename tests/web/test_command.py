"""`linquiz serve` itself."""

import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, build_opener

from click.testing import CliRunner

from benchmarks import load
from grader.cli import main
from tests.support import COMMAND


def test_it_listens_on_loopback_and_prints_no_secret(quiz):
    command = [COMMAND, "serve", quiz.folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
        try:
            said = b"".join(server.stdout.readline() for _ in range(3)).decode()
            link = (quiz.folder / "instructor-link.txt").read_text().strip()
            with build_opener(ProxyHandler({})).open(link) as reply:
                assert b"Alex Kim" in reply.read()
        finally:
            server.kill()
        said += server.stdout.read().decode()
    assert said.startswith("Practice: http://127.0.0.1:")
    assert quiz.key.secret not in said


def test_a_port_in_use_or_a_wrong_folder_is_one_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for arguments, cure in [([], "--port"), ([str(tmp_path)], "linquiz build")]:
            done = CliRunner().invoke(main, ["serve", *arguments, "--port", port])
            assert done.exit_code == 2
            assert cure in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_every_acknowledged_answer_outlives_a_kill(quiz):
    with ThreadPoolExecutor() as pool:  # Playwright keeps an event loop in this thread
        tally, lost = pool.submit(load.run, quiz.folder, seconds=1.5, interval=0.1).result()
    assert tally.times["save"]
    assert (dict(tally.errors), lost) == ({}, 0)
