import re
import shlex
import shutil
from pathlib import Path

from tests.autograder.support import RIGHT, linquiz, saved

PAGE = Path(__file__).parents[2] / "docs/autograder.md"


def test_the_examples_run(original, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(original, "hw1")
    saved(tmp_path / "inbox/akim.txt", RIGHT)
    for command in re.findall(r"(?m)^linquiz (.*)", PAGE.read_text(encoding="utf-8")):
        assert linquiz(*shlex.split(command)).exit_code == 0
    for name in ("junit.xml", "autograder.zip", "repositories/student", "repositories/instructor"):
        assert Path(name).exists()
