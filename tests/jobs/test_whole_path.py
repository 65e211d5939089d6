"""From a quiz file to marks, as a course would go."""

import json
import subprocess

import pytest

from exercises.catalogue import bank, find
from tests.answers.test_cases import CASES, is_as_labelled
from tests.support import COMMAND, linquiz


def test_the_demo_works_beside_files_with_our_packages_names(tmp_path):
    (tmp_path / "solutions.py").write_text("raise SystemExit('the wrong solutions')")
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises/__init__.py").write_text("raise SystemExit('the wrong exercises')")
    run = subprocess.run([COMMAND, "demo"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    pages = [word for word in run.stdout.split() if word.endswith(".html")]
    assert len(pages) == 5
    assert all((tmp_path / page).is_file() for page in pages)
    results = json.loads((tmp_path / "linquiz-demo/built/results/results.json").read_bytes())
    statuses = {part["status"] for each in results["students"] for part in each["parts"]}
    assert statuses >= {"correct", "wrong", "unreadable", "blank"}


def test_init_never_writes_over_a_changed_file(tmp_path):
    linquiz("init", tmp_path)
    (tmp_path / "roster.csv").write_text("id\nmine")
    assert "roster.csv" in linquiz("init", tmp_path, code=2).stderr
    assert (tmp_path / "roster.csv").read_text() == "id\nmine"


@pytest.mark.parametrize("name", ["matrices", "vectors", "warm-up", "numpy-lab"])
def test_each_starter_quiz_gives_its_model_answers_full_marks(quiz, name):
    linquiz("init", quiz.folder)
    quiz.path = quiz.folder / f"{name}.toml"
    quiz.build()
    assert all(e["score"] == e["points"] for e in quiz.grade(quiz.built / "solutions").values())


def test_the_warm_up_has_the_answers_worked_by_hand(quiz):
    linquiz("init", quiz.folder)
    quiz.path = quiz.folder / "warm-up.toml"
    quiz.build()
    marks = quiz.marks("1: [2 1 1]ᵀ\n2: d × p\n3: sometimes\n4: [0 1/3; 1/2 0]\n5: 2, 5, 1\n6: 20X")
    assert [part["status"] for part in marks.values()] == ["correct"] * 6


def test_every_written_exercise_in_one_quiz(quiz):
    names = [name for name in bank() if not find(name).is_code]
    quiz.build("".join(f'[[problem]]\nexercise = "{name}"\n' for name in names))
    assert len(names) >= 42
    assert all(e["score"] == e["points"] for e in quiz.grade(quiz.built / "solutions").values())
    assert "unreadable" not in linquiz("check", quiz.built / "solutions/ann").stdout


@pytest.mark.parametrize("cases", [CASES[:185], CASES[185:]], ids=["first", "rest"])
def test_the_answer_cases_as_written_out_problems(quiz, cases):
    problems = []
    for case in cases:
        settings = {"prompt": "Answer.", "kind": case["kind"], "answer": case["expected"]}
        settings |= {rule: case.get(rule, False) for rule in ("exact", "simplest")}
        settings |= {"choices": list("uvwxyz")} if case["kind"] == "choice" else {}
        problems += ["[[problem]]", *(f"{k} = {json.dumps(v)}" for k, v in settings.items())]
    quiz.build("\n".join(problems), students=["ann"])
    typed = {str(number): case["answer"] for number, case in enumerate(cases, 1)}
    as_text = "\n".join(f"{label}: {text}" for label, text in typed.items())
    for sent in (as_text, json.dumps({"answers": typed})):
        found = [part["status"] for part in quiz.marks(sent).values()]
        missed = [
            c["id"] for c, got in zip(cases, found, strict=True) if not is_as_labelled(c, got)
        ]
        assert missed == []


def test_a_sheet_filled_in_in_the_browser_is_graded(quiz, page):
    quiz.build(
        '[[problem]]\nexercise = "inverse"\ngiven = { A = "[0 2; 3 0]" }\n'
        '[[problem]]\nprompt = "Pick y."\nchoices = ["x", "y"]\nanswer = "B"\n'
    )
    page.goto((quiz.built / "handouts/bob/sheet.html").as_uri())
    page.fill("[name='1a']", "−6")
    page.fill("[name='1b']", "0 1/3\n1/2 0")
    page.check("[name='2'][value='B']")
    page.reload()
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(saved := quiz.folder / "answers.txt")
    results = quiz.grade(saved)
    assert (results["bob"]["score"], results["ann"]["submitted"]) == (3, False)
