"""Input past a stated limit is refused with that limit."""

import zipfile

import pytest

from exercises.errors import InputError
from grader.intake import unpacking
from grader.intake.answers_file import parse_answers
from grader.lms import roster

NORM = '[[problem]]\nexercise = "norm"\n'
DOTTED = ".".join(["a"] * 2000)


@pytest.mark.parametrize(
    "line",
    [
        f"{DOTTED} = 1",
        f"[{DOTTED}]",
        f"given = {{ {DOTTED.replace('a', repr('a'))} = 1 }}",
        f"count = {'9' * 5000}",
        f"count = '{'9' * 5000}'",
        f"count = 0x{'f' * 5000}",
    ],
    ids=range(6),
)
def test_a_quiz_files_keys_and_numbers(quiz, line):
    assert "line 3 is over the limit" in quiz.build(NORM + line, code=2).stderr


def test_a_roster_of_one_too_many(tmp_path, monkeypatch):
    monkeypatch.setattr(roster, "MAX_STUDENTS", 2)
    (path := tmp_path / "roster.csv").write_text("id\na\n\nb\n")
    assert len(roster.read_roster(path).students) == 2
    path.write_text("id\na\nb\nc\n")
    with pytest.raises(InputError, match="limit of 2 students"):
        roster.read_roster(path)


def test_an_answers_files_lines():
    assert parse_answers("1: 5" + "\n" * 20_000).answers == {"1": "5"}
    with pytest.raises(InputError, match="10,000 lines"):
        parse_answers("1: 5\n" * 10_001)


def test_a_zip_of_too_much_text_is_not_unpacked(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        for number in range(201):
            archive.writestr(f"{number}.txt", "")
            archive.filelist[-1].file_size = 1_000_000  # which is all that is looked at
    (file,) = unpacking.files_in(path)
    assert "over the limits" in file.fault
