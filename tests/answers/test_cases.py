"""Model-labelled examples of the marking rules."""

import json
from pathlib import Path

import pytest

from tests.answers.support import status

LINES = (Path(__file__).parents[1] / "data/answer-cases.jsonl").read_text("utf-8").split("\n")
CASES = [json.loads(line) for line in LINES if line]


def is_as_labelled(case, found):
    return found in {"no-credit": ("wrong", "unreadable")}.get(case["status"], (case["status"],))


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["id"]))
def test_each_case_gets_its_status(case):
    rules = {name: case.get(name, False) for name in ("exact", "simplest")}
    found = status(case["kind"], case["expected"], case["answer"], **rules)
    assert is_as_labelled(case, found)
