"""What is saved is what counts, here and in `linquiz grade`."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.exports.handouts import code_files
from grader.records import Event, EventKind
from grader.services.grade import grade
from grader.views.remembering import _Memory
from tests.web.support import DUE, DUE_LINES, PROBLEMS, SECOND, form_of, soup


def test_a_draft_counts_and_every_door_gives_the_same_marks(quiz):
    quiz.save("akim", quiz.right("akim"))
    quiz.send("bo", {"2": "1, 2"})
    quiz.save("bo", {"2": "82, 91"})
    quiz.page("cy")
    rows = [[cell.text for cell in row.select("td")] for row in quiz.page().select("tbody tr")]
    assert rows == [["Saved", "4 / 4"], ["Saved", "1 / 4"], ["Opened", "–"]]
    quiz.save("bo", {"3": "A, C"})
    assert [each.score for each in grade(quiz.folder).results.students] == [4, 2, None]
    download = quiz.client.get(quiz.link() + "gradebook/gradebook.csv")
    assert download.data == (quiz.folder / "results/gradebook.csv").read_bytes()
    sources = [each.source for each in quiz.record.responses(["bo"])]
    assert sources == ["web"] * 3 + ["web (saved, not submitted)"] * 2


def test_typing_goes_on_from_a_file_that_was_handed_in(quiz, tmp_path):
    (tmp_path / "akim.txt").write_text("2: 82, 91\n3: AC")
    grade(quiz.folder, [tmp_path / "akim.txt"])
    assert quiz.send("akim", {"1a": quiz.right("akim")["1a"]}, "save").status_code == 303
    assert quiz.scores()["akim"] == 3


def test_a_stale_script_never_overwrites(quiz):
    quiz.save("akim", {"1a": "1"})
    reply = quiz.save("akim", {"1a": "2", "2": "5"}, over=[""]).json
    assert reply["conflicts"] == ["1a"]
    assert reply["answers"] == {"1a": "1", "1b": "", "2": "5", "3": ""}
    assert quiz.save("akim", {"1a": "3"}, over=["", "1"]).json["conflicts"] == []  # a lost reply


def test_a_stale_form_neither_overwrites_nor_submits_what_it_did_not_show(quiz):
    stale = quiz.page("akim")
    quiz.save("akim", {"1a": "111", "2": "82, 91"})
    assert "Not submitted" in quiz.send("akim", {"3": "A"}, page=stale).text
    asked = soup(quiz.send("akim", {"1a": "222"}, "save", page=stale))
    assert asked.select_one("#conflict-1a:not([hidden]) pre").text == "111"
    assert form_of(quiz.page("akim"))["1a"] == "111"
    assert quiz.send("akim", action="save", page=asked).status_code == 303
    assert [form_of(quiz.page("akim"))[k] for k in ("1a", "2", "3")] == ["222", "82, 91", ["A"]]


@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(text=st.text("1 2\n\r\t\0<>&\"'#:$\\é\u2028\ufeff", max_size=12) | st.just("</textarea><b>"))
def test_any_text_survives_a_reload_and_can_be_replaced(quiz, text):
    saved = quiz.save("akim", {"1b": text}).json["answers"]["1b"]
    assert saved.split() == text.replace("\0", "\ufffd").split()
    assert form_of(quiz.page("akim"))["1b"] == saved
    assert quiz.send("akim", {"1b": "7"}, "save").status_code == 303


def test_of_saves_that_arrive_together_a_failed_one_is_undone_alone(quiz):
    def change(number, record):
        record.add(Event(kind=EventKind.OPENED, student=str(number), time=quiz.now))
        return 1 / (number % 2)

    with ThreadPoolExecutor(8) as pool:
        outcomes = [pool.submit(quiz.record.commit, partial(change, n)) for n in range(8)]
    assert [each.exception() is None for each in outcomes] == [False, True] * 4
    assert {each.student for each in quiz.record.events()} == {"1", "3", "5", "7"}


def test_a_new_sheet_keeps_the_answers_to_problems_that_stay(quiz):
    quiz.save("akim", quiz.right("akim"))
    stale = quiz.page("akim")
    quiz.rebuild(problems=PROBLEMS.replace("[20, 31]", "[1, 0]"), reissue=True)
    assert "new sheet" in quiz.send("akim", {"2": "82, 90"}, page=stale).text
    assert form_of(quiz.page("akim"))["2"] == ""
    quiz.save("akim", {"2": "1, 3"})
    assert quiz.scores()["akim"] == 4


def test_the_preview_reads_without_the_true_value(serve, monkeypatch):
    quiz = serve("exact = true")
    monkeypatch.setattr("exercises.quiz.problem.Problem.truth", pytest.fail)

    def preview(text):
        data = {"label": "2", "text": text}
        return soup(quiz.client.post(quiz.link("akim") + "preview", data=data))

    assert str(preview("82, 91")) == str(preview("82, 17")).replace("17", "91")
    assert len(preview("1, 2, 3").select("mn")) == 3  # and not a word on its length
    assert "exact answers only" in preview("82.5, 91").text
    assert "Cannot be read" in preview("[1, 2").text
    assert quiz.record.responses(["akim"]) == []


def test_the_servers_memory_of_problems_is_bounded(quiz):
    problem, made = quiz.state.standing("akim").current[0].problem, []
    memory = _Memory(2_000)  # room for three
    for detail in "abcadab":
        memory.get(problem, detail, partial(made.append, detail))
    assert "".join(made) == "abcdb"


def test_code_is_uploaded_tried_and_marked(serve):
    problem = '[[problem]]\nexercise = "code-vectors"\nparts = ["std"]'
    quiz = serve(DUE_LINES + 'marks = "on-submit"', problem)
    problems = quiz.built.problems.of(quiz.enrolment("akim").sheet)
    model = code_files(problems, "model")["code_vectors.py"]

    def upload(text, action="save"):
        return quiz.send("akim", {"code_vectors.py": (BytesIO(text.encode()), "a (1).py")}, action)

    starter = quiz.client.get(quiz.link("akim") + "starter/code_vectors.py").text
    assert "has no code of yours" in upload(starter).text
    assert upload(f"def std(x): return open({str(quiz.folder / 'key.json')!r}).read()").location
    tried = quiz.page("akim", "?examples=1").text
    if "could not be tried" in tried and not os.environ.get("CI"):
        pytest.skip("code cannot be confined here")
    assert "does not pass" in tried
    assert quiz.key.secret not in tried
    quiz.send("akim")
    upload(model)
    assert quiz.page("akim").select_one(".score strong").text == "0"
    quiz.now = DUE + SECOND
    assert quiz.page("akim").select_one(".score strong").text == "1"
    assert quiz.scores()["akim"] == 1
    assert quiz.client.get(quiz.link("bo") + "code/code_vectors.py").status_code == 404
