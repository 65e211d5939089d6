import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import pytest

from exercises.errors import InputError
from grader.built_quiz import BuiltQuiz
from grader.records import Action, ActionKind, Response, Submission
from grader.store.record import Record
from tests.submissions.support import key_for

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def opened(folder, **options):
    return Record.open(BuiltQuiz(folder, key_for("canvas.csv")), **options)


def add(record, *contents):
    rows = [
        Submission(student="a", sheet="s", source="f", received=NOW, content=c) for c in contents
    ]
    record.commit(lambda own: [own.add(each) for each in rows])


def contents(record):
    return [each.content for each in record.submissions()]


def test_what_is_added_comes_back_as_it_was(tmp_path):
    rows = [
        Response(student="a", sheet="s", problem="s/1", received=NOW, answers={"x": "'; --\0é"}),
        Response(student="007", sheet="s", problem="s/2", received=NOW, files={"a.py": b"\xff"}),
        Action(kind=ActionKind.EXTEND, student="a", until=NOW, time=NOW, reason="1e3"),
    ]
    with opened(tmp_path) as record:
        added = record.commit(lambda own: [own.add(each) for each in rows])
    with opened(tmp_path) as record:
        assert [*record.responses(), *record.actions()] == added
        assert [each.id for each in added] == [1, 2, 3]
        assert record.responses(["7"]) == []


def test_a_cached_value_is_found_only_under_its_own_digest(tmp_path):
    with opened(tmp_path) as record:
        record.cache("marks", {"a": ("1", b"old"), "b": ("1", b"kept")})
        record.cache("marks", {"a": ("2", b"new")})
        assert record.cached("marks", {"a": "1", "b": "1", "c": "1"}) == {"b": b"kept"}
        assert record.cached("result", {"b": "1"}) == {}


def test_a_dry_run_writes_nothing(tmp_path):
    for count in (1, 2):
        before = {path: path.read_bytes() for path in tmp_path.iterdir()}
        with opened(tmp_path, dry_run=True) as record:
            add(record, "5")
            assert len(contents(record)) == count
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
        with opened(tmp_path) as record:
            add(record, "5")


def test_many_writers_lose_nothing(tmp_path):
    def write(number):
        with opened(tmp_path) as own:
            add(own, str(number))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(12)))
    with opened(tmp_path) as record:
        assert sorted(map(int, contents(record))) == list(range(12))


DIES = """
import os, pathlib, sys
from tests.store.test_record import NOW, Submission, add, opened

def die(record):
    for _ in range(8):  # more than SQLite holds in memory
        record.add(Submission(student="a", sheet="s", source="", received=NOW, content="x" * 10**6))
    os._exit(9)

with opened(pathlib.Path(sys.argv[1])) as record:
    add(record, "kept")
    record.commit(die)
"""


def test_dying_in_a_transaction_keeps_what_came_before(tmp_path):
    assert subprocess.run([sys.executable, "-c", DIES, tmp_path]).returncode == 9
    for dry_run in (True, False):
        assert (tmp_path / "submissions.sqlite-journal").exists()
        with opened(tmp_path, dry_run=dry_run) as record:
            assert contents(record) == ["kept"]


def test_a_full_disk_loses_nothing(tmp_path):
    with pytest.raises(InputError, match="Free some space"), opened(tmp_path) as record:
        add(record, "kept")
        record._query("PRAGMA max_page_count = 30")
        add(record, "x" * 500_000)
    with opened(tmp_path) as record:
        assert contents(record) == ["kept"]


def test_a_later_or_damaged_file_is_refused(tmp_path):
    path = tmp_path / "submissions.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 3")
    with pytest.raises(InputError, match="Upgrade"), opened(tmp_path):
        pass
    path.write_text("not a database" * 100)
    with pytest.raises(InputError, match="backup"), opened(tmp_path):
        pass
