import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml
from junitparser import JUnitXml

from tests.autograder.support import MISTAKEN, RIGHT, linquiz, saved

START = "from grader.cli import main; main()"
with_bash = pytest.mark.skipif(sys.platform == "win32", reason="the workflows run on Linux")


@pytest.fixture(scope="module")
def exported(lab, tmp_path_factory):
    folder = tmp_path_factory.mktemp("github")
    assert linquiz("export", "github", lab, "-o", folder).exit_code == 0
    return folder


def step(repository, name, python, scratch):
    """Run a step of the repository's workflow as the runner would."""
    (workflow,) = (repository / ".github/workflows").iterdir()
    (job,) = yaml.safe_load(workflow.read_bytes())["jobs"].values()
    (script,) = (each["run"] for each in job["steps"] if each.get("name") == name)
    command = f'linquiz() {{ {shlex.join([str(python), "-I", "-c", START])} "$@"; }}\n{script}'
    runner = {"GITHUB_ACTIONS": "true", "RUNNER_TEMP": str(scratch)}
    environment = os.environ | runner | {"GITHUB_STEP_SUMMARY": str(scratch / "summary")}
    arguments = ["bash", "-eo", "pipefail", "-c", command]
    return subprocess.run(
        arguments, cwd=repository, env=environment, capture_output=True, text=True
    )


def test_actionlint_passes_the_workflows(exported, program):
    workflows = list(exported.glob("*/.github/workflows/*.yml"))
    assert len(workflows) == 2
    done = subprocess.run([program("actionlint"), *workflows], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_students_get_no_key_and_no_model_answers(exported):
    files = sorted(path for path in (exported / "student").rglob("*") if path.is_file())
    assert [path.suffix for path in files] == [".starter", ".whl", ".yml"]
    with ZipFile(files[1]) as wheel:
        assert not [name for name in wheel.namelist() if "bank/" in name or "numeric" in name]


@with_bash
def test_the_students_workflow_checks_with_its_own_wheel(exported, lab, tmp_path, installed):
    repository = shutil.copytree(exported / "student", tmp_path / "repository")
    python = installed(next(repository.rglob("*.whl")), tmp_path / "venv")
    assert step(repository, "Check", python, tmp_path).returncode == 0
    shutil.copy(lab / "solutions/akim/answers.txt", repository)
    saved(repository / "code_vectors.py", "def std(x):\n    return -1\n")
    done = step(repository, "Check", python, tmp_path)
    assert done.returncode == 1, done.stdout
    assert "1a: read as -6" in done.stdout
    assert "Returned: -1" in done.stdout
    assert "1 to mend" in (tmp_path / "summary").read_text(encoding="utf-8")


@with_bash
def test_the_instructors_workflow_grades(quiz, tmp_path):
    linquiz("export", "github", quiz, "-o", tmp_path / "out")
    repository = tmp_path / "out/instructor"
    saved(repository / "submissions/zang/answers.txt", MISTAKEN)
    shutil.copytree(tmp_path / "out/student", clone := repository / "submissions/akim")
    shutil.copytree(quiz / "handouts/akim", clone, dirs_exist_ok=True)
    saved(clone / "answers.txt", RIGHT)
    done = step(repository, "Grade", sys.executable, tmp_path)
    assert done.returncode == 0, done.stderr
    assert JUnitXml.fromfile(repository / "quiz/results/junit.xml").failures == 2
    assert "| akim | Alex Kim | 3/3 |" in (tmp_path / "summary").read_text(encoding="utf-8")


def test_exporting_again_keeps_the_instructors_own_changes(quiz, tmp_path):
    saved(quiz / "adjustments.toml", "[[drop]]\nproblem = 2\n")
    own = saved(tmp_path / "out/instructor/quiz/adjustments.toml", "[[credit]]\nproblem = 1\n")
    assert f"Kept {own}" in linquiz("export", "github", quiz, "-o", tmp_path / "out").output
    assert "credit" in own.read_text()


def test_an_installed_copy_carries_itself(exported, original, tmp_path, installed):
    (carried,) = (exported / "instructor").rglob("*.whl")
    python = installed(carried, tmp_path / "venv")
    command = [python, "-I", "-c", START, "export", "gradescope", original, "-o", tmp_path]
    subprocess.run(command, check=True, capture_output=True)
    with ZipFile(tmp_path / "autograder.zip") as archive:
        assert archive.read(carried.name) == carried.read_bytes()


def test_no_workflow_uses_an_action_from_before_node_24():
    first = {"checkout": 5, "setup-python": 6, "upload-artifact": 6}
    root = Path(__file__).parents[2]
    paths = [
        *root.glob(".github/workflows/*.yml"),
        *root.glob("grader/services/bundle_files/*.yml"),
    ]
    used = re.findall(r"actions/([\w-]+)@v(\d+)", "".join(p.read_text("utf-8") for p in paths))
    assert used and [name for name, major in used if int(major) < first.get(name, 0)] == []
