"""The examples in docs/course-tools.md, through the real commands."""

import re
import shlex
import shutil
from pathlib import Path
from zipfile import ZipFile

from click.testing import CliRunner

from grader.cli import main
from grader.intake.senders import Senders
from grader.lms import read_roster
from tests.submissions.support import IDS, ROSTERS, key_for, zipped

DOC = (Path(__file__).parents[2] / "docs" / "course-tools.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", DOC, re.DOTALL)[1]


def test_from_a_roster_to_its_import(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROSTERS / "canvas.csv", "roster.csv")
    Path("hw1.toml").write_text('title = "Quiz 1"\n[[problem]]\nexercise = "inverse"')
    build, grade, *handing_back = (shlex.split(line)[1:] for line in block("sh").splitlines())
    assert CliRunner().invoke(main, build).exit_code == 0

    folders = {51002: "hw1/solutions/akim", 51003: "hw1/handouts/akim2"}
    files = {
        f"kimalex_{n}_9_a.txt": Path(f, "answers.txt").read_bytes() for n, f in folders.items()
    }
    Path("submissions.zip").write_bytes(zipped(files))
    assert CliRunner().invoke(main, grade).exit_code == 0
    assert Path("hw1/results/canvas.csv").read_text().splitlines()[1:] == [
        "Points Possible,,,,,10",
        "Alex Kim,51002,20260114,akim,,10",
        "Alex Kim,51003,20260115,akim2,,0",
    ]
    for command in handing_back:
        assert CliRunner().invoke(main, command).exit_code == 0
    with ZipFile("feedback.zip") as archive:
        assert archive.namelist() == [f"kimalex_{n}_9_feedback.md" for n in folders]


def test_the_typed_roster(tmp_path):
    (path := tmp_path / "roster.csv").write_text(block("csv"), encoding="utf-8")
    assert [each.id for each in read_roster(path).students] == ["00412907", "20260114"]


def test_the_names_in_zips():
    names = dict(re.findall(r"^\| (\w+) \| `(.+answers\.txt)` \|", DOC, re.MULTILINE))
    for tool, roster, id in [
        ("Canvas", "canvas.csv", IDS[2]),
        ("Moodle", "moodle-worksheet.csv", IDS[2]),
        ("Blackboard", "blackboard.xls", IDS[2]),
        ("Brightspace", "brightspace.csv", IDS[3]),
    ]:
        sender = Senders(key_for(roster)).of(("", "all.zip", *names[tool].split("/")))
        assert (sender.candidates, sender.own_name) == ((id,), "answers.txt")
