"""Model-labelled answers with working, words, slips and no work, through `build` and `grade`."""

import json
from pathlib import Path

import pytest

from tests.support import Quiz

LINES = (Path(__file__).parents[1] / "data/worked-cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {toml(each)}" for name, each in value.items()) + "}"
    return json.dumps(value)


@pytest.fixture(scope="module")
def statuses(tmp_path_factory):
    """By case and part, from one quiz that pins every case's problem."""
    quiz = Quiz(tmp_path_factory.mktemp("worked"))
    problems = (
        f"[[problem]]\nexercise = {toml(case['exercise'])}\ngiven = {toml(case['given'])}\n"
        for case in CASES
    )
    quiz.build("".join(problems), "--format", "md", students=["ann"])
    labels, lines = {}, []
    for number, (case, issued) in enumerate(zip(CASES, quiz.problems()["ann"], strict=True), 1):
        for name, text in case["answers"].items():
            letter = "abcd"[issued["parts"].index(name)] if len(issued["parts"]) > 1 else ""
            labels[case["id"], name] = f"{number}{letter}"
            lines.append(f"{number}{letter}: {text}")
    marks = quiz.marks("\n".join(lines))
    return {place: marks[label]["status"] for place, label in labels.items()}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_each_case_gets_its_statuses(case, statuses):
    for name, expected in case["statuses"].items():
        allowed = ["wrong", "unreadable"] if expected == "no-credit" else [expected]
        assert statuses[case["id"], name] in allowed, name
