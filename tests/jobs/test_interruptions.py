"""A command that is killed, or finds the disk full, loses nothing."""

import errno
import multiprocessing
import os
import shutil
import subprocess
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import main
from tests.support import COMMAND, linquiz, snapshot

QUIZ = 'seed = "s"\n[[problem]]\nexercise = "norm"\n'
RANDOM = ("key.json", "links.csv", "submissions.sqlite")  # they hold secrets and times

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def interrupted(arguments, writes, how):
    """Run the command, but let it finish only so many files. Returns whether that stopped it."""

    def run():
        replace, done = Path.replace, count()

        def failing(self, target):
            if next(done) < writes:
                return replace(self, target)
            if how == "killed":
                os._exit(9)
            raise OSError(errno.ENOSPC, "No space left on device", str(target))

        Path.replace = failing
        os._exit(CliRunner().invoke(main, list(map(str, arguments))).exit_code)

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    process.join()
    assert process.exitcode in (0, 9 if how == "killed" else 2)
    return process.exitcode != 0


@pytest.mark.parametrize("how", ["killed", "disk full"])
def test_the_next_run_gives_the_same_result_wherever_it_stopped(quiz, how):
    quiz.path.write_text(QUIZ)
    build = ("build", quiz.path, "--variants", 2, "-o", quiz.built, "--format", "html")
    linquiz(*build)
    grade = ("grade", quiz.built, quiz.model_work())
    linquiz(*grade)
    undisturbed = snapshot(quiz.built, *RANDOM)
    for stopped in (build, grade):
        for writes in count():
            shutil.rmtree(quiz.built)
            if stopped is grade:
                linquiz(*build)
            was_stopped = interrupted(stopped, writes, how)
            linquiz(*build)
            linquiz(*grade)
            assert snapshot(quiz.built, *RANDOM) == undisturbed
            if not was_stopped:
                break
        assert writes > 3


def test_two_runs_at_once_both_count(quiz):
    quiz.build(QUIZ)
    inbox = quiz.model_work()
    runs = [
        subprocess.Popen([COMMAND, "grade", quiz.built, inbox / student])
        for student in ("ann", "bob")
    ]
    assert [run.wait() for run in runs] == [0, 0]
    written = (quiz.built / "results/results.json").read_bytes()
    assert [each["score"] for each in quiz.grade().values()] == [1, 1]
    assert (quiz.built / "results/results.json").read_bytes() == written
