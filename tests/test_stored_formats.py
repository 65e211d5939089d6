"""What a course stored with an earlier release opens whole, and gives the same marks."""

import shutil
from pathlib import Path

import pytest

from tests.support import linquiz

STORED = sorted((Path(__file__).parent / "data").glob("format-*"))


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_a_stored_quiz_gives_the_same_marks(quiz, stored):
    shutil.copytree(stored, quiz.built)
    marks = [
        f"{student},{part['label']},{part['status']},{part['score']}"
        for student, result in quiz.grade().items()
        for part in result["parts"]
    ]
    assert marks == (stored / "marks.csv").read_text().splitlines()
    linquiz("export", "print", quiz.built, "-o", quiz.folder / "paper.html")
    assert " (counts): answers" in linquiz("appeal", quiz.built, marks[0].split(",")[0]).stdout
