"""A quiz of format 1 that was answered in the browser."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from grader.services.state import opened
from grader.web.app import create_app
from grader.web.served_quiz import served_quiz
from grader.web.site import Site
from tests.support import linquiz, snapshot

STORED = Path(__file__).parents[1] / "data" / "format-1-served"
SCORES = {"akim": 5, "bo": 1, "cy": 3, "di": 1, "eli": None, "fay": 3, "gus": 1, "hal": 2}


@pytest.fixture
def old(quiz):
    shutil.copytree(STORED, quiz.built)
    return quiz


def scores(old, *flags):
    return {id: each["score"] for id, each in old.grade(*flags).items()}


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def test_a_dry_run_migrates_nothing_on_disk(old):
    before = snapshot(old.built)
    assert scores(old, "--dry-run") == SCORES
    assert snapshot(old.built) == before


def test_the_old_file_is_kept_and_no_score_is_said_to_change(old):
    original = dump(old.built / "submissions.sqlite")
    assert "Scores that change" not in linquiz("grade", old.built).stdout
    assert dump(old.built / "submissions.format-1.sqlite") == original
    assert scores(old) == SCORES


def test_attempts_releases_sightings_and_the_ended_extension_are_all_there(old):
    with opened(old.built) as state:
        own = {each.student: each for each in state.standings(list(SCORES))}
        assert [own[id].tries_left for id in ("akim", "bo", "cy", "di")] == [0, 1, 2, 1]
        assert [each.tries_used for each in own["fay"].current] == [0, 1, 1, 1]
        assert not own["bo"].has_time
        assert own["bo"].schedule.days_late(own["bo"].responses[-1].received) == 0
        assert all(state.schedule.released(what) for what in ("marks", "solutions", "shared"))
        assert {id for id in own if own[id].current[1].is_spoilt} == {"akim", "bo"}
        assert [each.kind for each in own["eli"].events] == ["opened"]
        first, second = (each.files for each in own["akim"].current[3].responses if each.is_attempt)
        assert b"return 1.0" in first["code_vectors.py"] != second["code_vectors.py"]


def test_its_links_still_work(old):
    key = old.key()
    with ExitStack() as stack:
        client = create_app(Site(stack.enter_context(served_quiz(old.built)))).test_client()
        client.get(f"/i/{key['secret']}/gradebook/gradebook.csv")  # which waits for the code
        for each in key["students"]:
            page = BeautifulSoup(client.get(f"/s/{each['secret']}/").text, "html.parser")
            shown = page.select_one(".score strong")
            assert (shown and int(shown.text)) == SCORES[each["student"]["id"]]
            assert page.select(".solution")


DIES = """
import itertools, os, sys
from grader.cli import main
from grader.store import migration, schema

rows, insert = itertools.count(), schema.Table.insert
schema.Table.insert = lambda *row: os._exit(9) if next(rows) == 20 else insert(*row)
create = migration._create
migration._create = lambda db: (db.execute("PRAGMA cache_size = 1"), create(db))  # so it spills
main(["grade", sys.argv[1]])
"""


def test_a_migration_that_was_killed_runs_again(old):
    original = dump(old.built / "submissions.sqlite")
    assert subprocess.run([sys.executable, "-c", DIES, old.built]).returncode == 9
    assert scores(old, "--dry-run") == scores(old) == SCORES
    assert dump(old.built / "submissions.format-1.sqlite") == original


def test_a_lost_record_of_format_1_is_known_by_its_results(old):
    (old.built / "submissions.sqlite").unlink()
    assert "lacks work" in linquiz("grade", old.built, code=2).stderr
