"""A student's data file, wherever their question goes."""

import re
from pathlib import Path
from urllib.request import urlopen

import numpy as np
from bs4 import BeautifulSoup

from grader.web.app import create_app
from grader.web.site import Site
from tests.support import linquiz
from tests.web.support import DUE, DUE_LINES, soup

TWICE = '[[problem]]\nexercise = "data-pca"\n' * 2


def linked(page):
    """The files that a page's links hold, by name."""
    links = page.select('a[download][href^="data:"]')
    return {each["download"]: urlopen(each["href"]).read().decode() for each in links}


def saved(folder):
    return {path.name: path.read_text() for path in folder.glob("*.csv")}


def test_each_student_has_their_own_files_in_the_handout_the_site_and_the_page(serve, tmp_path):
    quiz = serve(problems=TWICE)
    linquiz("export", "site", quiz.folder, "-o", tmp_path / "site")
    seen = set()
    for id in ("akim", "bo"):
        files = saved(quiz.folder / "handouts" / quiz.enrolment(id).folder)
        assert len(files) == 2 and seen.isdisjoint(files.values())
        seen.update(files.values())
        site = tmp_path / "site" / "s" / quiz.enrolment(id).secret
        page = BeautifulSoup((site / "index.html").read_text("utf-8"), "html.parser")
        assert files == saved(site) == linked(page) == linked(quiz.page(id))
    assert (quiz.folder / "key.json").stat().st_size < 4000


def test_the_file_is_served_only_with_the_questions(serve):
    quiz = serve(DUE_LINES + "opens = 2030-03-05 09:00:00\n", TWICE)
    assert ".csv" not in str(quiz.page("akim"))
    quiz.now = DUE
    assert len(linked(quiz.page("akim"))) == 2


def test_a_handout_keeps_no_file_of_an_earlier_sheet(serve):
    quiz = serve(problems=TWICE)
    folder = quiz.folder / "handouts" / quiz.enrolment("akim").folder
    (folder / "notes.csv").write_text("mine")
    quiz.rebuild(problems='[[problem]]\nexercise = "data-documents"\n', reissue=True)
    assert sorted(name.partition("-")[0] for name in saved(folder)) == ["counts", "notes.csv"]


def test_show_and_both_kinds_of_practice_give_the_same_file(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "--files" in linquiz("show", "data-pca", "--seed", 7).stderr
    linquiz("show", "data-pca", "--seed", 7, "--files", tmp_path)
    files = linked(soup(create_app(Site()).test_client().get("/practice/data-pca/7")))
    assert files == saved(tmp_path)
    told = linquiz("practice", "data-pca", "--seed", 7, typed="q\n").stdout
    path = Path(re.search("The data is in (.*)", told)[1])
    assert files == saved(path.parent)
    assert np.loadtxt(path, delimiter=",", skiprows=1).shape == (300, 8)
