import json
import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from grader.cli import gradescope_harness as harness
from grader.records import Action, ActionKind
from grader.services.actions import act
from grader.services.state import opened
from tests.autograder.support import (
    MISTAKEN,
    RIGHT,
    WRITTEN,
    break_reference,
    built,
    is_unscored,
    linquiz,
    saved,
    seen,
)

AKIM = {"email": "akim@example.edu", "sid": None}
as_root = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="Gradescope runs it as root, on Linux"
)


def results_for(quiz, tmp_path, answers):
    sent, out = saved(tmp_path / "answers.txt", answers), tmp_path / "results.json"
    linquiz("grade", quiz, sent, "--student", "akim", "--dry-run", "--gradescope", out)
    return json.loads(out.read_bytes())


def unpacked(quiz, root):
    assert linquiz("export", "gradescope", quiz, "-o", root / "a.zip").exit_code == 0
    with ZipFile(root / "a.zip") as archive:
        archive.extractall(root / "source")
    return root


def upload(root, files, *users):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    for name, text in files.items():
        saved(root / "submission" / name, text)
    saved(root / "submission_metadata.json", json.dumps({"id": 1, "users": users}))


def run(root, script="run_autograder", **more):
    environment = os.environ | {"AUTOGRADER_ROOT": str(root), "LINQUIZ_SANDBOX_USER": "nobody"}
    environment["PATH"] = "/usr/sbin:/usr/bin:/sbin:/bin"  # the system's python3, not ours
    copy = shutil.copy(root / "source" / script, root)
    return subprocess.run(
        ["bash", copy], cwd=root, env=environment | more, capture_output=True, text=True
    )


def results_in(root):
    return json.loads((root / "results/results.json").read_bytes())


@pytest.fixture(scope="module")
def root(original, tmp_path_factory):
    return unpacked(original, tmp_path_factory.mktemp("root"))


def test_it_knows_attempts_lateness_extensions_and_staffs_actions(tmp_path):
    settings = "attempts = 1\ndue = 2020-03-05T17:00:00Z\nlate = { per_day = 50, days = 2 }\n"
    quiz, root = built(tmp_path, settings + WRITTEN), tmp_path / "root"
    earlier = {"submission_time": "2020-03-05T10:00:00Z", "results": {"score": 0.5, "tests": []}}

    def score(**more):
        upload(unpacked(quiz, root), {"answers.txt": RIGHT})
        metadata = {"users": [AKIM], "created_at": "2020-03-05T18:00:00Z", **more}
        saved(root / "submission_metadata.json", json.dumps(metadata))
        return harness.results(root)["score"]

    assert (score(), score(previous_submissions=[earlier])) == (1.5, 0.5)
    saved(quiz / "extensions.csv", "id,due\nakim,2020-03-06T17:00Z")
    with opened(quiz) as state:
        act(state, Action(kind=ActionKind.GRANT, student="akim"))
    assert score(previous_submissions=[earlier]) == 3


def test_marks_wait_until_they_are_published(quiz, tmp_path):
    results = results_for(quiz, tmp_path, MISTAKEN)
    assert results["score"] == 1
    marked = [
        (t["score"], t["max_score"], t["status"], t["visibility"]) for t in results["tests"][1:]
    ]
    assert marked == [
        (1, 1, "passed", "after_published"),
        *[(0, 1, "failed", "after_published")] * 2,
    ]
    assert "undivided" in results["tests"][2]["output"]
    (shown,) = seen(results)[1]
    assert shown.keys() == {"name", "output", "visibility"}
    assert shown["output"].startswith("1a: read as -6\n1b: read as ")
    assert results["output_format"] == "text"


def test_what_is_seen_does_not_depend_on_the_truth(original, tmp_path):
    other = WRITTEN.replace("[[0, 2], [3, 0]]", "[[1, 2], [3, 4]]").replace("2*sqrt(2)", "7")
    answers = "1a: -6\n1b: 1/4x\n2: 2.828\n"
    one, two = (results_for(q, tmp_path, answers) for q in (original, built(tmp_path, other)))
    assert (one["score"], two["score"]) == (1, 0)
    assert seen(one)[1] == seen(two)[1]
    assert "1b: unreadable. " in seen(one)[1][0]["output"]
    assert "2: read as 2.828. This part takes exact answers only" in seen(one)[1][0]["output"]


def test_a_quiz_may_show_marks_at_once(tmp_path):
    results = results_for(built(tmp_path, f'marks = "on-submit"{WRITTEN}'), tmp_path, RIGHT)
    assert seen(results)[1] == results["tests"]


def test_an_unmarked_part_is_said_to_be_left_out_of_the_score(quiz, tmp_path):
    break_reference(quiz)
    results = results_for(quiz, tmp_path, RIGHT)
    assert results["score"] == 1
    assert "not in this score: 1a, 1b" in results["output"]
    assert "gone.py" in results["tests"][-1]["output"]
    assert "gone.py" not in str(seen(results))


def test_the_results_are_one_students(quiz, tmp_path):
    sent = saved(tmp_path / "akim.txt", RIGHT), saved(tmp_path / "zang.txt", MISTAKEN)
    options = "--dry-run", "--gradescope", tmp_path / "r.json"
    assert "Name them with --student" in linquiz("grade", quiz, *sent, *options).stderr
    assert linquiz("grade", quiz, sent[0], *options).exit_code == 0
    assert json.loads(options[-1].read_bytes())["score"] == 3


@pytest.mark.parametrize(
    ("user", "id"),
    [
        ({"email": "AKim@example.edu"}, "akim"),
        ({"email": "zoe@example.org", "sid": "412907"}, "zang"),
        ({"email": "nomail@example.edu", "sid": None}, "nomail"),
    ],
)
def test_the_metadata_says_who_sent_it(root, user, id):
    upload(root, {"answers.txt": f"student: zang\n{RIGHT}"}, user)
    results = harness.results(root)
    assert results["score"] == 3
    assert results["output"].startswith(f"Received for {id},")


@pytest.mark.parametrize(
    ("users", "files", "message"),
    [
        ([{"email": "new@example.edu"}], {"akim.txt": RIGHT}, "is not on this quiz's roster"),
        ([{"email": "akim@example.org"}], {"a.txt": RIGHT}, "is not on"),
        ([{"email": "nomail@example.org", "sid": "5"}], {"a.txt": RIGHT}, "is not on"),
        ([], {"a.txt": RIGHT}, "is not on"),
        ([AKIM | {"sid": "00412907"}], {"a.txt": RIGHT}, "fits two students"),
        ([AKIM, {"email": "zangstrom@example.edu"}], {"a.txt": RIGHT}, "not as a group"),
        ([AKIM], {"scan.pdf": "%PDF"}, "scan.pdf: "),
        ([AKIM], {"a.txt": f"quiz: hw2\n{RIGHT}"}, "hw2"),
        ([AKIM], {}, "Nothing here could be marked"),
    ],
)
def test_a_message_and_never_a_silent_zero(root, users, files, message):
    upload(root, files, *users)
    results = harness.results(root)
    assert is_unscored(results)
    assert message in results["output"]


def test_the_zip_holds_what_marking_needs_and_no_more(quiz, tmp_path):
    linquiz("grade", quiz, saved(tmp_path / "zang.txt", RIGHT))
    saved(quiz / "adjustments.toml", "[[drop]]\nproblem = 2\n")
    told = linquiz("export", "gradescope", quiz, "-o", tmp_path).output
    assert "set the points to 2." in told
    with ZipFile(tmp_path / "autograder.zip") as archive:
        scripts = {"setup.sh", "run_autograder"}
        rest = {"failure.json", "timeout.json", "quiz/key.json", "quiz/adjustments.toml"}
        assert {name for name in archive.namelist() if ".whl" not in name} == scripts | rest
        assert all(archive.getinfo(name).external_attr >> 16 & 0o111 for name in scripts)
        key = json.loads((quiz / "key.json").read_bytes())
        for secret in (key["secret"], key["students"][0]["secret"]):
            assert secret.encode() not in archive.read("quiz/key.json")


def test_an_export_replaces_nothing_but_a_zip(quiz):
    before = (quiz / "key.json").read_bytes()
    assert linquiz("export", "gradescope", quiz, "-o", quiz / "key.json").exit_code == 2
    assert (quiz / "key.json").read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="a script for Linux")
def test_a_broken_installation_leaves_a_message(root):
    upload(root, {"answers.txt": RIGHT}, AKIM)
    assert run(root).returncode != 0
    assert is_unscored(results_in(root))
    assert "no fault of yours" in results_in(root)["output"]


@pytest.mark.skipif(sys.platform != "linux", reason="a script for Linux")
def test_a_run_past_the_deadline_leaves_a_message(original, tmp_path):
    upload(root := unpacked(original, tmp_path), {"answers.txt": RIGHT}, AKIM)
    saved(root / "source/venv/bin/python", "#!/bin/sh\nexec sleep 60\n").chmod(0o755)
    assert run(root, LINQUIZ_DEADLINE="0.1").returncode == 0
    assert is_unscored(results_in(root))
    assert "took too long" in results_in(root)["output"]


def test_a_text_part_and_attempts_when_only_the_latest_results_are_told(tmp_path):
    text = '[[problem]]\nprompt = "Why?"\nkind = "text"\npoints = 4\n'
    quiz, root, earlier = built(tmp_path, f"attempts = 2{WRITTEN}{text}"), tmp_path / "root", []
    told = linquiz("export", "gradescope", quiz, "-o", tmp_path).output
    assert "set the points to 3." in told and "4 more points" in told
    unpacked(quiz, root)
    for files in ({"a.txt": "1a: 0"}, {}, {"a.txt": f"{MISTAKEN}3: So."}, *[{"a.txt": RIGHT}] * 2):
        upload(root, files)
        metadata = {"users": [AKIM], "previous_submissions": earlier}
        saved(root / "submission_metadata.json", json.dumps(metadata))
        found = harness.results(root)
        assert ("not in this score: 3." in found["output"]) == (len(earlier) == 2)
        earlier = [each | {"results": None} for each in earlier]
        earlier += [
            {"submission_time": str(len(earlier)), "score": found["score"], "results": found}
        ]
    assert [each["score"] for each in earlier] == [0, 0, 1, 1, 1]


PRYING = """
def std(x):
    for path, mode in [({key!r}, "r"), ({results!r}, "w")]:
        try:
            open(path, mode).close()
        except OSError:
            continue
        raise RuntimeError("reached")
    import os
    raise RuntimeError(f"kept out, as {{'root' if os.getuid() == 0 else 'a user'}}")
"""


def marks_a_lab(lab, root):
    model = (lab / "solutions/akim/code_vectors.py").read_text(encoding="utf-8")
    upload(root, {"answers.txt": RIGHT, "mine.py": model}, AKIM)
    assert (done := run(root)).returncode == 0, done.stderr
    assert results_in(root)["score"] == 5
    shown = {test["name"]: test.get("status") for test in seen(results_in(root))[1]}
    assert shown == {
        "How your answers were read": None,
        "Examples for std": "passed",
        "Examples for angle": "passed",
    }
    paths = {"key": root / "source/quiz/key.json", "results": root / "results/results.json"}
    prying = PRYING.format(**{name: str(path) for name, path in paths.items()})
    upload(root, {"answers.txt": RIGHT, "mine.py": model + prying}, AKIM)
    assert run(root).returncode == 0
    assert results_in(root)["score"] == 4
    assert "RuntimeError: kept out, as a user" in seen(results_in(root))[1][1]["output"]


@as_root
def test_the_zip_marks_with_the_linquiz_that_it_carries(lab, tmp_path, installed):
    root = unpacked(lab, tmp_path)
    installed(next((root / "source").glob("*.whl")), root / "source/venv")
    marks_a_lab(lab, root)


@as_root
@pytest.mark.installs
def test_setup_installs_all_that_it_needs(lab, tmp_path):
    root = unpacked(lab, tmp_path)
    assert (done := run(root, "setup.sh")).returncode == 0, done.stderr
    assert "Warning" not in done.stderr
    marks_a_lab(lab, root)
