"""A term's totals, and the files that they go out in."""

import csv
import json
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from random import Random

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from grader.course import Group
from grader.policy.term import QuizGrade, QuizStatus, term_grade
from grader.records import Action, ActionKind, Response
from grader.services.actions import act
from grader.services.state import opened
from grader.services.term_results import term_report
from grader.store.record import Record
from tests.term.support import march

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def rows(term, name):
    return list(csv.reader((term.folder / "results" / name).read_text("utf-8-sig").splitlines()))


@pytest.fixture
def worked(term):
    """Each quiz is worth 3 points. The homework is over, and the midterm is still to come."""

    def work():
        term.build()
        term.now = march(16)
        term.hand_in("akim", "hw1", term.right("akim", "hw1"), "--sent", "2030-03-06 18:00")
        term.hand_in("akim", "hw2", {"1": "7"})
        term.hand_in("bo", "hw1", {"1": "7"})
        with opened(term.folder / "hw2") as state:
            act(state, Action(kind=ActionKind.EXCUSE, student="bo"))
        return term

    return work


def test_the_gradebook_and_results_of_a_term_in_progress(worked):
    term = worked()
    printed = term.run("grade", term.folder, "--json").stdout
    assert printed.strip() == (term.folder / "results/results.json").read_text("utf-8")
    results = json.loads(printed)
    assert (results["format"], results["course"]) == (1, "Linear algebra")
    assert results["students"][0] == {
        "id": "akim",
        "total": 80,
        "groups": {"Homework": 80, "Exams": None},
        "quizzes": {"hw1": 80, "hw2": 33.3333, "midterm": None},
    }
    assert [",".join(row[:1] + row[3:]) for row in rows(term, "gradebook.csv")] == [
        "id,section,status,total,Homework,Exams,hw1,hw2,midterm,missing,late,lowest",
        "akim,A,graded,80,80,,80,33.3333,,,hw1,hw2",
        "bo,B,graded,33.3333,33.3333,,33.3333,excused,,,,",
        "cy,A,graded,0,0,,0,0,,hw1, hw2,,hw1",
    ]
    assert "Under 30%: cy" in term.run("grade", term.folder, "--fail-under", 30, code=1).stderr


@pytest.mark.parametrize(
    ("header", "row", "name", "expected"),
    [
        (
            "Student,ID,SIS Login ID,Section,Homework 1 (77)\nPoints Possible,,,,20.00",
            "{0},1{1},{0},A,",
            "canvas.csv",
            [
                "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (77),Homework 2,"
                "Linear algebra total",
                "Points Possible,,,,,20,3,100",
                "akim,10,,akim,,16,1,80",
                "bo,11,,bo,,6.6667,,33.3333",
            ],
        ),
        (
            "Username,Section,Homework 1 [Total Pts: 10 Score] |5",
            "{0},A,",
            "blackboard.csv",
            [
                "Username,Homework 1 [Total Pts: 10 Score] |5,Homework 2,Linear algebra total",
                "akim,8,1,80",
            ],
        ),
    ],
)
def test_the_course_tool_gets_every_quiz_and_the_total(term, worked, header, row, name, expected):
    students = [row.format(id, n) for n, id in enumerate(["akim", "bo", "cy"])]
    term.write("roster.csv", "\n".join([header, *students]))
    worked().run("grade", term.folder)
    assert [",".join(each) for each in rows(term, name)][: len(expected)] == expected


def test_a_quiz_that_cannot_be_read_is_flagged_and_no_total_is_uploaded(term, worked):
    term.write("roster.csv", "Username,Section,Last Access\nakim,A,\nbo,A,\ncy,A,")
    (worked().folder / "hw1/adjustments.toml").write_text("[[dorp]]")
    assert "hw1 is left out" in term.run("grade", term.folder, code=1).stderr
    assert rows(term, "gradebook.csv")[1][4:10] == [
        "unmarked",
        "33.3333",
        "33.3333",
        "",
        "unmarked",
        "33.3333",
    ]
    assert rows(term, "blackboard.csv")[1] == ["akim", "1", ""]


def test_the_report_is_of_the_sections_asked_for(worked):
    term = worked()
    term.run("grade", term.folder)
    whole = BeautifulSoup((term.folder / "results/report.html").read_bytes(), "html.parser")
    assert [each.text for each in whole.select("#stopped bdi")] == ["Cy Núñez"]
    trends = [
        [cell.text.strip() for cell in row.select("th, td")]
        for row in whole.select(".progress tbody tr")
    ]
    assert trends == [
        ["Alex Kim akim", "", "−47", "80%"],
        ["Cy Núñez cy", "", "+0", "0%"],
        ["Bo <b>Lee</b> bo", "", "–", "33%"],
    ]
    assert whole.select_one("#reteach li").text.startswith("33%earned on inverse")
    own = term_report(term.serve().site.term_state(term.now), ["B"])
    assert ("Lee" in own, "akim" in own, "Núñez" in own) == (True, False, False)
    assert "<strong>0%</strong><div><p>earned on <b>inverse" in own


@given(st.lists(st.none() | st.floats(0, 100), min_size=1, max_size=6), st.integers(0, 7))
def test_dropping_one_more_never_lowers_or_empties_a_total(percents, drops):
    quizzes = {str(n): QuizGrade(QuizStatus.GRADED, each) for n, each in enumerate(percents)}
    fewer, more = (
        term_grade([Group("a", 1, each, list(quizzes)), Group("empty", 9, 0, [])], quizzes).total
        for each in (drops, drops + 1)
    )
    if counted := [each for each in percents if each is not None]:
        assert min(counted) - 1e-9 <= fewer <= more + 1e-9 <= max(counted) + 2e-9
    else:
        assert (fewer, more) == (None, None)


def test_a_simulated_term_gives_the_totals_of_an_independent_calculation(term, monkeypatch):
    monkeypatch.setattr("grader.services.build.write_handouts", lambda *_: None)
    rng, students = Random(14), [f"s{n}" for n in range(300)]
    groups = {
        "Homework": (30, 2, range(9)),
        "Labs": (20, 1, range(9, 12)),
        "Exams": (50, 0, (12, 13)),
    }
    weeks = [0, 1, 2, 3, 4, 5, 6, 9, 11, 2, 5, 8, 6, 12]
    dues = [datetime(2030, 1, 7, 17, tzinfo=UTC) + 7 * week * DAY for week in weeks]
    term.now = dues[7] + 4 * DAY  # some extensions are running, and two quizzes are still to come
    course = 'timezone = "UTC"\nroster = "roster.csv"\n'
    for name, (weight, drops, numbers) in groups.items():
        course += f'[[group]]\nname = "{name}"\nweight = {weight}\ndrop_lowest = {drops}\n'
        course += f"quizzes = {[f'q{n}.toml' for n in numbers]}\n"
        course += "late = { per_day = 15, days = 2 }\n" * (name != "Exams")
    problem = '[[problem]]\nprompt = "Say {0}."\nkind = "number"\nanswer = "{0}"\npoints = {0}\n'
    for n, due in enumerate(dues):
        term.write(
            f"q{n}.toml", f"due = {due.isoformat()}\n" + "".join(map(problem.format, (1, 2, 4)))
        )
    term.write("course.toml", course)
    term.write("roster.csv", "\n".join(["id", *students]))
    term.build()

    expected = {id: {} for id in students}
    for n, due in enumerate(dues):
        built, grace = term.built(f"q{n}"), 2 * (n < 12)
        worth = {1: 1, 2: 2 * (n % 5 != 3), 3: 4}
        entries = [Action(kind=ActionKind.DROP, target="2", time=due)] * (not worth[2])
        for id in students:
            own_due = due + rng.choice([0] * 8 + [1, 5]) * DAY
            entries += [Action(kind=ActionKind.EXTEND, student=id, until=own_due, time=due)] * (
                own_due > due
            )
            days = rng.choice([0, 0, 0, 0, *range(grace + 1)])
            sent = own_due + days * DAY - rng.choice([0, 1, 23]) * HOUR
            if rng.random() < 0.85 and sent < term.now:
                enrolment, right = built.enrolments[id], [p for p in worth if rng.random() < 0.7]
                for p, problem_id in enumerate(enrolment.problem_ids(enrolment.sheet), 1):
                    (part,) = enrolment.sheet.problems[p - 1].parts
                    answers = {part: str(2 ** (p - 1) if p in right else 9)}
                    entries.append(
                        Response(
                            student=id,
                            sheet=enrolment.sheet.code,
                            problem=problem_id,
                            received=sent,
                            answers=answers,
                        )
                    )
                expected[id][n] = Fraction(sum(map(worth.get, right)), sum(worth.values())) * (
                    100 - 15 * days
                )
            elif term.now > own_due + grace * DAY:
                expected[id][n] = 0
            if rng.random() < 0.03:
                entries.append(Action(kind=ActionKind.EXCUSE, student=id, time=due))
                expected[id].pop(n, None)
        with Record.open(built) as record:
            record.commit(lambda writer, entries=entries: list(map(writer.add, entries)))

    found = json.loads(term.run("grade", term.folder, "--json", "--dry-run").stdout)["students"]
    assert [each["id"] for each in found] == students
    for student in found:
        own, points, weights = expected[student["id"]], 0, 0
        assert student["quizzes"] == pytest.approx(
            {f"q{n}": own.get(n) for n in range(14)}, abs=1e-3
        )
        for weight, drops, numbers in groups.values():
            kept = [own[n] for n in numbers if n in own]
            for _ in range(drops):
                if len(kept) > 1:
                    kept.remove(min(kept))
            if kept:
                points, weights = points + weight * Fraction(sum(kept), len(kept)), weights + weight
        assert student["total"] == pytest.approx(float(points / weights), abs=1e-3)
    assert not (term.folder / "results").exists()
