import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from exercises.errors import InputError
from grader.intake.record import Record
from tests.submissions.attempts import answers, code


def test_answers_and_code_supersede_separately_and_blanks_never(tmp_path):
    with Record.open(tmp_path) as record:
        record.add(answers({"1": "old"}))
        record.add(code({"a.py": b"x = 1"}))
        record.add(answers({"1": "new"}))
        record.add(answers({"1": " "}))
        record.add(code({"a.py": b"def f():\n    raise NotImplementedError"}))
    with Record.open(tmp_path) as record:
        work = record.counting()["akim"]
        assert work.answers.parsed().answers == {"1": "new"}
        assert work.code_files == {"a.py": b"x = 1"}
        assert [each.source for each in record.history("akim")] == ["web"] * 5
        assert record.counting("akim2") == {}


def test_a_starter_beside_new_work_undoes_nothing(tmp_path):
    starter = b"def f():\n    raise NotImplementedError"
    with Record.open(tmp_path, dry_run=True) as record:
        record.add(code({"a.py": b"a = 1", "b.py": starter}))
        record.add(code({"a.py": starter, "b.py": b"b = 2"}))
        assert record.counting()["akim"].code_files == {"a.py": b"a = 1", "b.py": b"b = 2"}


def test_code_runs_are_kept(tmp_path):
    with Record.open(tmp_path) as record:
        record.code_runs.update(a=b"1", b=b"2")
        assert record.code_runs.get("a") == b"1"
    with Record.open(tmp_path) as record:
        del record.code_runs["b"]
        assert dict(record.code_runs) == {"a": b"1"}


def test_a_dry_run_writes_nothing(tmp_path):
    for count in (1, 2):
        before = {path: path.read_bytes() for path in tmp_path.iterdir()}
        with Record.open(tmp_path, dry_run=True) as record:
            record.add(answers({"1": "5"}))
            record.code_runs["a"] = b"1"
            assert len(record.history("akim")) == count
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
        with Record.open(tmp_path) as record:
            record.add(answers({"1": "5"}))


def test_many_writers_lose_nothing(tmp_path):
    def write(number):
        with Record.open(tmp_path) as own:
            own.add(answers({"1": str(number)}))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(12)))
    with Record.open(tmp_path) as record:
        sent = [int(each.parsed().answers["1"]) for each in record.history("akim")]
    assert sorted(sent) == list(range(12))


DIES = """
import os, pathlib, sys
from grader.intake.record import Record
from tests.submissions.attempts import answers
with Record.open(pathlib.Path(sys.argv[1])) as record:
    record.add(answers({"1": "kept"}))
    with record.transaction():
        for _ in range(8):  # more than SQLite holds in memory
            record.add(answers({"1": "x" * 900_000}))
        os._exit(9)
"""


def test_dying_in_a_transaction_keeps_what_came_before(tmp_path):
    assert subprocess.run([sys.executable, "-c", DIES, tmp_path]).returncode == 9
    for dry_run in (True, False):
        assert (tmp_path / "submissions.sqlite-journal").exists()
        with Record.open(tmp_path, dry_run=dry_run) as record:
            assert [each.parsed().answers for each in record.history("akim")] == [{"1": "kept"}]


def test_a_full_disk_loses_nothing(tmp_path):
    with pytest.raises(InputError, match="Free some space"), Record.open(tmp_path) as record:
        record.add(answers({"1": "kept"}))
        record.query("PRAGMA max_page_count = 20")
        with record.transaction():
            record.add(answers({"1": "x" * 500_000}))
    with Record.open(tmp_path) as record:
        assert [each.parsed().answers for each in record.history("akim")] == [{"1": "kept"}]


def test_a_later_or_damaged_file_is_refused(tmp_path):
    path = tmp_path / "submissions.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="Upgrade"), Record.open(tmp_path):
        pass
    path.write_text("not a database" * 100)
    with pytest.raises(InputError, match="backup"), Record.open(tmp_path):
        pass
