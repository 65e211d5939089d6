"""What counts and what may be seen, through every door."""

import csv
from datetime import timedelta
from io import BytesIO

import pytest

from exercises.students import Roster
from grader.exports.handouts import code_files
from grader.marking import marker
from grader.records import Action, ActionKind
from grader.services import actions
from grader.services.appeal import appeal
from grader.services.build import reissue_sheet
from tests.support import linquiz, snapshot
from tests.web.support import DUE, DUE_LINES, PROBLEMS, ROSTER, SECOND, form_of

ALL, NOTHING = [1, 2, 3], ([], [])
LATER = "id,due\nbo,2030-03-07 17:00\n"
EXTRA = '\n[[problem]]\nprompt = "What is 2 + 2?"\nkind = "number"\nanswer = "4"\n'
CODE = '\n[[problem]]\nexercise = "code-vectors"\nparts = ["std"]\n'
DAY = timedelta(days=1)


def act(quiz, kind, student="", **more):
    return actions.act(quiz.state, Action(kind=kind, student=student, by="A test", **more))[0]


def model_code(quiz, id):
    return code_files(quiz.built.problems.of(quiz.enrolment(id).sheet), "model")


def upload(quiz, id, name, text):
    assert quiz.send(id, {name: (BytesIO(text.encode()), "mine.py")}, "save").status_code == 303


def gradebook(quiz):
    quiz.grade()
    with (quiz.folder / "results/gradebook.csv").open(encoding="utf-8-sig") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def feedback(quiz, id):
    quiz.grade()
    return (quiz.folder / f"results/feedback/{id}.html").read_text("utf-8")


@pytest.mark.parametrize("inner", ["", "akim", "akim/answers.txt", "../solutions/."])
def test_model_answers_are_a_trial_that_records_nothing(quiz, inner):
    quiz.hand_in("akim", "2: 82, 91")
    quiz.stop()
    before = snapshot(quiz.folder)
    done = linquiz("grade", quiz.folder, quiz.folder / "solutions" / inner)
    assert "highest 4" in done.stdout
    assert "only ever a trial" in done.stderr
    assert snapshot(quiz.folder) == before


def test_withdrawn_work_stays_on_record_and_can_count_again(quiz):
    quiz.save("bo", {"2": "82, 91"})
    quiz.hand_in("bo", "2: 82, 91\n3: A, C")
    assert "from 2/4 to –/4" in linquiz("withdraw", quiz.folder, "bo", "--reason", "Not his").stdout
    assert "bo,Bo <b>Lee</b>,,missing" in (quiz.folder / "results/gradebook.csv").read_text("utf-8")
    assert not (quiz.folder / "results/feedback/bo.html").exists()
    assert "(withdrawn)" in linquiz("appeal", quiz.folder, "bo").stdout
    assert quiz.hand_in("bo", "2: 82, 91\n3: A, C").results.students[1].score is None
    assert "none to withdraw" in linquiz("withdraw", quiz.folder, "bo", code=2).stderr
    linquiz("withdraw", quiz.folder, "bo", "--undo")
    assert quiz.scores()["bo"] == 2
    linquiz("withdraw", quiz.folder, "bo")
    quiz.save("bo", {"3": "A, C"})
    assert quiz.scores()["bo"] == 1


def test_a_submit_while_work_is_withdrawn_does_not_erase_it(quiz):
    quiz.save("bo", {"2": "82, 91"})
    linquiz("withdraw", quiz.folder, "bo")
    quiz.send("bo", {"3": "A, C"})
    linquiz("withdraw", quiz.folder, "bo", "--undo")
    assert (quiz.scores()["bo"], quiz.typed("bo")["2"]) == (2, "82, 91")


def test_a_problem_added_after_the_solutions_leaves_the_old_ones_closed(serve):
    settings = 'solutions = "on-submit"'
    quiz = serve(settings)
    quiz.send("akim", {"2": "1, 2"})
    assert quiz.sees("akim") == ([], ALL)
    quiz.rebuild(settings, PROBLEMS + EXTRA, reissue=True)
    assert quiz.sees("akim") == ([], ALL)
    assert quiz.save("akim", quiz.right("akim")).status_code == 409
    assert quiz.send("akim").status_code == 303
    assert quiz.scores()["akim"] == 1
    assert quiz.sees("akim") == ([], [*ALL, 4])


def test_a_solved_problem_stays_closed_under_another_number(serve):
    settings = 'solutions = "on-submit"'
    quiz = serve(settings)
    quiz.send("akim", {"2": "1, 2"})
    quiz.page("akim")
    quiz.rebuild(settings, EXTRA + PROBLEMS, reissue=True)
    still_open = [
        each.problem.number for each in quiz.state.standing("akim").current if each.is_open
    ]
    assert still_open == [1, 2]  # the new one, and the one with new numbers


def test_a_file_sent_after_the_solutions_were_seen_needs_staffs_word(serve):
    quiz = serve('solutions = "on-submit"')
    quiz.send("akim", {"2": "1, 2"})
    quiz.page("akim")
    quiz.now += SECOND
    (result, *_) = quiz.hand_in("akim", "2: 82, 91").results.students
    assert result.score == 0
    assert "after the student saw the solution" in result.warnings[0]
    quiz.write("adjustments.toml", '[[reopen]]\nstudent = "akim"\nreason = "I know"')
    assert quiz.scores()["akim"] == 1


def test_a_timely_file_counts_though_it_is_graded_after_the_solutions_were_seen(quiz):
    quiz.now = DUE + SECOND
    assert quiz.sees("akim") == ([], ALL)
    quiz.now += DAY
    assert quiz.hand_in("akim", "2: 82, 91").results.students[0].score == 1


def test_code_for_an_added_problem_is_marked_beside_earlier_answers(quiz):
    quiz.save("akim", quiz.right("akim"))
    quiz.rebuild(problems=PROBLEMS + CODE, reissue=True)
    upload(quiz, "akim", *model_code(quiz, "akim").popitem())
    assert quiz.scores()["akim"] == 5


def test_an_upload_belongs_to_its_slot_and_can_be_removed(serve):
    quiz = serve(problems=CODE + '[[problem]]\nexercise = "code-pca"\n')
    model = model_code(quiz, "akim")["code_vectors.py"]
    upload(quiz, "akim", "code_pca.py", "def std(x):\n    return 0\n\ndef norm(x):\n    return 0")
    upload(quiz, "akim", "code_vectors.py", model)
    assert quiz.scores()["akim"] == 1
    quiz.send("akim", {"remove": "code_vectors.py"}, "save")
    assert quiz.scores()["akim"] == 0
    upload(quiz, "akim", "code_pca.py", model)
    upload(quiz, "akim", "code_vectors.py", "from code_pca import std\nx = 1")
    assert quiz.client.get(quiz.link("akim") + "code/code_pca.py").text == model


def test_a_starter_beside_new_work_and_a_blank_file_undo_nothing(serve, tmp_path):
    quiz = serve(problems=EXTRA + CODE)
    inbox = tmp_path / "akim"
    inbox.mkdir()
    starter = (quiz.folder / "handouts/akim/code_vectors.py").read_text("utf-8")
    for files in (
        {"answers.txt": "1: 4", **model_code(quiz, "akim")},
        {"answers.txt": "quiz: hw1\n1:", "code_vectors.py": starter, "more.py": "x = 1"},
    ):
        for name, text in files.items():
            (inbox / name).write_text(text, encoding="utf-8")
        assert quiz.grade(inbox).results.students[0].score == 2


def test_an_extension_holds_back_the_same_matrix_under_another_exercise(serve):
    pinned = '[[problem]]\nexercise = "{}"\ngiven = {{ A = [[1, 2], [3, 5]] }}\n'
    quiz = serve(problems=pinned.format("determinant"))
    quiz.save("akim", {"1": "-1"})
    quiz.rebuild(problems=pinned.format("inverse"), reissue=True)
    quiz.write("extensions.csv", LATER)
    quiz.now = DUE + SECOND
    assert quiz.sees("akim") == NOTHING
    quiz.now += 2 * DAY
    assert quiz.sees("akim") == ([1], [1])


def test_feedback_files_hold_back_what_the_site_does(quiz):
    for id in ("akim", "bo"):
        quiz.save(id, quiz.right(id))
    quiz.write("extensions.csv", LATER)
    quiz.now = DUE + SECOND
    assert [feedback(quiz, id).count('class="verdict"') for id in ("akim", "bo")] == [2, 0]
    assert "problems 2, 3 will come" in feedback(quiz, "akim")
    assert gradebook(quiz)["akim"]["score"] == "4"
    quiz.now += 2 * DAY
    assert [feedback(quiz, id).count('class="verdict"') for id in ("akim", "bo")] == [4, 4]


def test_those_who_saw_marks_that_were_taken_back_cannot_change_answers(quiz):
    for id in ("akim", "bo"):
        quiz.save(id, {"2": "1, 2"})
    assert "3 students can no longer answer" in quiz.release("marks")
    assert quiz.sees("akim") == (ALL, [])
    quiz.act("withhold", "marks")
    assert [quiz.save(id, {"2": "82, 91"}).status_code for id in ("akim", "bo")] == [409, 200]
    assert "They have seen marks" in quiz.page().text
    quiz.now = DUE + SECOND
    assert "Saw the marks for problems 1, 2, 3" in quiz.page(path="student?id=akim").text


def test_solutions_that_came_out_by_themselves_can_be_taken_back(quiz):
    quiz.now = DUE + SECOND
    quiz.act("withhold", "solutions")
    assert quiz.sees("akim") == NOTHING
    quiz.release("solutions")
    assert quiz.sees("akim") == ([], ALL)


def test_an_extension_with_no_attempts_left_is_reported_and_holds_nothing_back(serve):
    quiz = serve(DUE_LINES + "attempts = 1")
    for id in ("akim", "bo"):
        quiz.send(id, {"2": "82, 91"})
    quiz.write("extensions.csv", LATER)
    quiz.now = DUE + SECOND
    assert "no attempts left" in quiz.page().text
    assert "no attempts left" in quiz.grade().notices[0]
    assert quiz.sees("akim") == (ALL, ALL)
    act(quiz, ActionKind.GRANT, "bo")
    assert quiz.save("bo", {"3": "A, C"}).status_code == 200
    assert quiz.sees("akim") == ([1], [1])


def test_a_page_that_missed_an_attempt_asks_before_it_uses_another(serve):
    quiz = serve("attempts = 2")
    quiz.save("akim", {"2": "1, 2"})
    laptop = quiz.page("akim")
    quiz.send("akim")
    assert "1 of 2 left" in quiz.send("akim", {"3": "A"}, page=laptop).text
    assert quiz.state.standing("akim").tries_left == 1


def test_putting_an_answer_back_uses_no_attempt(serve):
    quiz = serve("attempts = 3")
    quiz.send("akim", {"1a": "7"})
    for text in ("71", "7"):
        quiz.save("akim", {"1a": text})
    assert quiz.send("akim").status_code == 303
    assert quiz.state.standing("akim").tries_left == 2


def test_with_every_box_emptied_the_page_shows_what_counts(quiz):
    quiz.send("akim", {"2": "82, 91", "3": "A, C"})
    quiz.save("akim", {"3": ""})
    assert quiz.scores()["akim"] == 1
    quiz.save("akim", {"2": ""})
    assert form_of(page := quiz.page("akim"))["2"] == ""
    assert "82, 91" in page.text
    assert quiz.scores()["akim"] == 2
    quiz.save("akim", {"1a": "0"})
    assert quiz.scores()["akim"] == 0


def test_everyone_sees_a_drop_and_an_override_under_it_is_reported(quiz):
    quiz.save("akim", {"2": "82, 91"})
    override = '[[override]]\nstudent = "akim"\nproblem = 1\nscore = 1\nreason = "Close"'
    quiz.write("adjustments.toml", f"[[drop]]\nproblem = 1\n{override}")
    assert all("2 points" in quiz.page(id).select_one(".facts").text for id in ("akim", "cy"))
    assert "override on problem 1 has no effect" in linquiz("grade", quiz.folder).stderr


def test_a_dropped_problems_difficulty_keeps_its_partial_credit(serve):
    from grader.report import statistics

    quiz = serve("partial = true")
    quiz.save("akim", {"2": "82, 90"})
    act(quiz, ActionKind.DROP, target="2")
    parts = statistics.parts(quiz.grade().results.students)
    assert [each.difficulty for each in parts if each.label == "2"] == [0.5]


def test_thirds_add_up(serve):
    quiz = serve(
        problems="".join(f'[[problem]]\nexercise = "angle"\npoints = {n}\n' for n in (1, 3))
    )
    quiz.save("akim", quiz.right("akim"))
    act(quiz, ActionKind.OVERRIDE, "akim", target="2", score=2)
    row = gradebook(quiz)["akim"]
    assert [row["problem 1"], row["problem 2"], row["score"]] == ["1", "2", "3"]


def test_the_page_and_the_report_agree_on_who_is_in_the_class(quiz):
    quiz.save("akim", {"2": "82, 91"})
    quiz.save("cy", quiz.right("cy"))
    quiz.rebuild(roster=Roster(ROSTER.students[:2]))
    act(quiz, ActionKind.OVERRIDE, "bo", target="2", score=1)
    page, report = quiz.page(), quiz.page(path="report")
    assert "Not started" not in page.select_one("tbody").text
    assert "Mean score50%" in page.text
    assert "Mean50%" in report.text


def test_a_new_sheet_for_one_student_keeps_their_shared_problems(quiz):
    quiz.save("akim", quiz.right("akim"))
    reissue_sheet(quiz.folder, "akim")
    assert [label for label, text in quiz.typed("akim").items() if text] == ["2", "3"]
    assert quiz.scores()["akim"] == 4  # until they work on the new one
    quiz.save("akim", {"1a": "0.5"})
    assert quiz.scores()["akim"] == 2


def test_each_answer_is_marked_once(quiz, monkeypatch):
    marked, mark = [], marker.mark_problem
    monkeypatch.setattr(marker, "mark_problem", lambda p, a: marked.append(p.number) or mark(p, a))

    def look():
        quiz.page(), quiz.page("akim"), quiz.grade(), appeal(quiz.folder, "akim", None)
        return [marked.pop(0) for _ in list(marked)]

    quiz.save("akim", quiz.right("akim"))
    assert (look(), look()) == (ALL, [])
    quiz.save("akim", {"2": "1, 2"})
    quiz.rebuild(DUE_LINES.replace("17:00", "18:00"), PROBLEMS + "points = 5")
    assert look() == [2]
    quiz.now += 2 * DAY
    assert look() == []
    quiz.rebuild(DUE_LINES, PROBLEMS.replace('answer = "A, C"', 'answer = "A"'))
    assert look() == [3]
    quiz.rebuild(DUE_LINES + "digits = 2")
    assert look() == ALL


def test_a_regrade_writes_only_what_has_changed_or_gone(quiz):
    def written():
        quiz.grade()
        found = {p.name: p.stat().st_ino for p in (quiz.folder / "results").rglob("*.*")}
        changed = {name for name in found if found[name] != known.get(name)}
        known.update(found)
        return changed - {"gradebook.csv"}

    known, whole = {}, {"results.json", "report.html"}
    for id in ("akim", "bo"):
        quiz.save(id, {"2": "82, 91"})
    assert (written(), written()) == ({"akim.html", "bo.html", *whole}, set())
    quiz.save("bo", {"3": "A"})
    assert written() == {"bo.html", *whole}
    (quiz.folder / "results/feedback/akim.html").write_text("spoilt")
    assert written() == {"akim.html"}


LATE = DUE_LINES + "late = { per_day = 25, days = 2 }"


@pytest.mark.parametrize(
    ("sent", "score"),
    [("03-05 17:00", 2), ("03-05 17:01", 1.5), ("03-06 17:01", 1), ("03-07 17:01", 0)],
)
def test_a_late_file_loses_a_share_for_each_day_or_part_of_one(serve, sent, score):
    quiz = serve(LATE)
    assert (
        quiz.hand_in("akim", "2: 82, 91\n3: A, C", sent=f"2030-{sent}").results.students[0].score
        == score
    )


def test_a_late_response_counts_only_where_it_earns_more(serve):
    quiz = serve(LATE)
    quiz.save("akim", {"2": "82, 91", "3": "A"})
    quiz.now = DUE + SECOND
    assert quiz.sees("akim") == NOTHING
    quiz.send("akim", {"2": "0, 0", "3": "A, C"})
    assert quiz.scores()["akim"] == 1.75
    assert gradebook(quiz)["akim"]["days late"] == "1"
    act(quiz, ActionKind.EXTEND, "akim", until=DUE + DAY)
    assert quiz.scores()["akim"] == 1  # all of it is now on time, so the latest counts


def test_late_work_is_flagged_with_no_late_policy(quiz):
    (path := quiz.folder.parent / "akim.txt").write_text("2: 82, 91")
    assert "Late: akim" in linquiz("grade", quiz.folder, path, "--sent", "2030-03-09").stdout
    assert quiz.scores()["akim"] == 1
