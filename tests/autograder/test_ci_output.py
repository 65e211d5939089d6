import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from junitparser import Error, Failure, JUnitXml, Skipped
from markdown_it import MarkdownIt

from grader.exports import github_actions as actions
from grader.exports.junit import junit_xml
from grader.marking.results import Results, StudentResult
from grader.marking.results import Skipped as SkippedFile
from tests.autograder.support import HOSTILE, MISTAKEN, RIGHT, break_reference, linquiz, saved


def cases(path):
    return {
        (case.classname, case.name): case for suite in JUnitXml.fromfile(path) for case in suite
    }


def commands(text):
    """The lines that the runner would obey."""
    lines = re.split(r"\r\n?|\n", text)
    return [line for line in lines if line.lstrip().startswith("::") or "##[" in line]


@pytest.fixture
def summary(monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv(
        "GITHUB_STEP_SUMMARY", str(path := saved(tmp_path / "summary", "Before\n\n"))
    )
    return path


def test_junit_has_a_case_for_each_part_even_in_a_dry_run(quiz, tmp_path):
    sent = saved(tmp_path / "akim.txt", RIGHT), saved(tmp_path / "zang.txt", MISTAKEN)
    done = linquiz("grade", quiz, *sent, "--dry-run", "--junit", junit := tmp_path / "new/j.xml")
    assert done.exit_code == 0
    assert not (quiz / "results").exists()
    found = cases(junit)
    assert all(found["hw1.akim", label].is_passed for label in ("1a", "1b", "2"))
    (failure,) = found["hw1.zang", "1b"].result
    assert isinstance(failure, Failure)
    assert failure.message == "0/1, wrong (undivided)."
    assert failure.text.startswith(failure.message)
    assert isinstance(found["hw1.nomail", "submission"].result[0], Skipped)
    report = JUnitXml.fromfile(junit)
    assert (report.tests, report.failures, report.errors, report.skipped) == (7, 2, 0, 1)


def test_a_failure_of_the_grader_is_told_apart(quiz, tmp_path, summary):
    break_reference(quiz)
    sent, junit = saved(tmp_path / "a.txt", MISTAKEN), tmp_path / "j.xml"
    done = linquiz("grade", quiz, sent, "--student", "akim", "--dry-run", "--junit", junit)
    assert done.exit_code == 1
    kinds = {name: type(case.result[0]) for (_, name), case in cases(junit).items()}
    assert kinds == {"1a": Error, "1b": Error, "2": Failure}
    heads = [re.sub(r"file=[^,]*,", "", each.split("::")[1]) for each in commands(done.output)]
    assert heads == ["error title=Grader failure"] * 2 + ["warning title=Part 2"]
    assert "**Grader failure.**" in summary.read_text(encoding="utf-8")


def test_typed_text_stays_text(quiz, tmp_path, summary):
    sent, junit = saved(tmp_path / "a, 100%.txt", HOSTILE), tmp_path / "j.xml"
    done = linquiz("grade", quiz, sent, "--student", "akim", "--junit", junit, "--fail-under", 50)
    assert done.exit_code == 1
    assert "]]><x a='&'>" in cases(junit)["hw1.akim", "1a"].result[0].text
    issued = commands(done.output)
    assert len(issued) == 4
    assert issued[0].startswith("::error title=Score too low::Under 50%25: akim")
    assert all(re.match(r"::warning file=\S*a%2C 100%25.txt,title=Part", c) for c in issued[1:])
    assert "##[" not in done.output
    page = MarkdownIt().enable("table").render(summary.read_text(encoding="utf-8"))
    assert page.startswith("<p>Before</p>\n<h2>Homework | &lt;1&gt;</h2>")
    assert page.count("<td>") == 9
    assert "&lt;img src=x&gt;" in page
    assert not re.search("<(a|img|x|code)\\b", page)


def test_a_class_gets_a_table_and_json_stays_json(quiz, tmp_path, summary):
    sent = saved(tmp_path / "zang.txt", MISTAKEN), saved(tmp_path / "essay.pdf", "%PDF")
    done = linquiz("grade", quiz, *sent, "--json", "--dry-run")
    assert commands(done.stdout) == []
    assert ["title=Skipped file" in each for each in commands(done.stderr)] == [True]
    text = summary.read_text(encoding="utf-8")
    assert "| zang | Zoë Ångström | 1/3 | 1b, 2 |" in text
    assert "| akim | Alex Kim | no submission |  |" in text


def test_a_summary_is_cut_short_of_the_limit(quiz, tmp_path, summary, monkeypatch):
    monkeypatch.setattr(actions, "_SUMMARY_BYTES", 150)
    linquiz("grade", quiz, saved(tmp_path / "zang.txt", MISTAKEN), "--dry-run")
    assert summary.stat().st_size < 250
    assert "too long to show" in summary.read_text(encoding="utf-8")


def test_elsewhere_there_are_no_annotations(quiz, tmp_path):
    done = linquiz("grade", quiz, saved(tmp_path / "a.txt", MISTAKEN), "--student", "akim")
    assert commands(done.output) == []


ANY_TEXT = st.lists(st.characters() | st.sampled_from(["##[", "::", "\r", "\n", "\0", "\ud800"]))


@given(ANY_TEXT.map("".join))
def test_no_text_breaks_the_xml_or_adds_a_command(text):
    student = StudentResult(
        id=text, name="", sheet="", submitted=False, score=0, points=1, parts=[]
    )
    results = Results(quiz="q", students=[student], skipped=[SkippedFile(text, text)])
    assert JUnitXml.fromstring(junit_xml(results).encode()).tests == 2
    command = actions._command("error", text, text, text)
    assert command.splitlines() == [command]
    assert "##[" not in command
