import json
from textwrap import indent
from unittest.mock import patch

import pytest

from exercises.catalogue import find
from exercises.errors import InputError
from grader.marking.code.check import check_code
from grader.marking.code.marking import CodeJob, mark_code
from grader.marking.code.source import source_of
from grader.marking.sandbox.runner import Runner
from tests.code.support import job, marked, model, statuses

NAME = "code-vectors"
MODEL = model(NAME)
STARTER = find(NAME).starter(list(find(NAME).parts))


def notebook(*cells):
    cells = [{"cell_type": "code", "source": text.splitlines(keepends=True)} for text in cells]
    return json.dumps(
        {"cells": [{"cell_type": "markdown", "source": "def std(:"}, *cells]}
    ).encode()


def saved(name, data):
    return CodeJob(find(NAME), list(find(NAME).parts), {name: source_of(name, data)})


STD = "def std(x):\n    return np.std(x)\n"


def std_notebook(*cells):
    return job(NAME, source_of("hw.ipynb", notebook(*cells)), ["std"])


IMPORTS = {
    "after another": "import pandas as pd, numpy as np",
    "beside a missing name": "from numpy import gone, std as s\nclass np: std = s",
    "in a try": "try:\n    import seaborn\n    import numpy as np\nexcept ImportError:\n    exit()",
    "as a fallback": "try:\n    import cupy as np\nexcept ImportError:\n    import numpy as np",
    "in a main block": "if __name__ == '__main__':\n    import numpy as np",
    "from pylab": "from pylab import *",
    "not from another branch": "import numpy as np\nif False:\n    import math as np",
}
FULL_MARKS = {
    **{f"np {how}": job(NAME, f"{text}\n{STD}", ["std"]) for how, text in IMPORTS.items()},
    "%pylab": std_notebook("%pylab inline", "def std(x): return norm(x - mean(x)) / sqrt(len(x))"),
    "an indented cell": std_notebook(" import numpy as np", "# mine\n" + indent(STD, "  ")),
    "an indented timed cell": std_notebook("import numpy as np", "%%time\n" + indent(STD, "\t")),
    "saved as json": saved("hw.ipynb.json", notebook(MODEL)),
    "a notebook": saved(
        "hw.ipynb",
        notebook(
            "%matplotlib inline\n!pip install numpy\nimport matplotlib.pyplot as plt",
            "%%bash\nstd = 3",
            STARTER,
            "def std(x:\n    oops",
            f"%%time\n{MODEL}",
            "np.std?",
            "angle = angle(np.ones(2), np.ones(2))\nplt.plot(np.loadtxt('data.csv'))",
        ),
    ),
    "utf-16": saved("HW 1 (2).PY", MODEL.replace("\n", "\r\n").encode("utf-16")),
    "a bom": saved("a.py", MODEL.encode("utf-8-sig")),
    "cp1252": saved("a.py", f"# Zoë’s\n{MODEL}".encode("cp1252")),
    "no-break spaces": saved("a.py", MODEL.replace("    ", "\xa0" * 4).encode()),
    "tabs": job(NAME, MODEL.replace("    ", "\t")),
    "stubs left below": job(NAME, MODEL + STARTER),
    "stray lines": job(NAME, MODEL.replace("\ndef ", "\nProblem 2: my answer\ndef ")),
    "a main block": job(NAME, MODEL + "if __name__ == '__main__':\n    del std"),
    "beside the starter": job(NAME, MODEL, code_vectors=STARTER),
    "beside a variable": job(NAME, MODEL, ["std"], a="std = 3"),
    "a helper file": job(
        NAME, "import mine\ndef std(x): return mine.f(x)", ["std"], mine="def f(x): return x.std()"
    ),
    "annotations": job(NAME, "def std(x: pd.Series) -> Real: return x.std()", ["std"]),
    "changing its input": job(NAME, "def std(x): s = x.std(); x[:] = 0; return s", ["std"]),
}
OTHERS = {
    "scipy among slips": std_notebook(
        "import scipy.stats", *(f"x = 1\nprint '{n}'" for n in "abc"), "def std(x): scipy.f(x)"
    ),
    "scipy in a try": job(NAME, "try: import scipy as np\nexcept: pass\n" + STD),
    "scipy by way of a name": job(NAME, "from scipy import *\nnp = stats\n" + STD),
    "scipy's own": job(NAME, "from scipy.stats import tstd as std"),
    "a broken helper": job(NAME, "print 1\ndef f(x) return 1\ndef std(x): return f(x)"),
    "too long": saved("big.py", MODEL.encode() + b"#" * 500_000),
    "starter": job(NAME, STARTER),
    "no files": CodeJob(find(NAME), ["std"], {}),
    "syntax": job(NAME, MODEL.replace("np.clip(cosine, -1, 1)", "np.clip(cosine, -1, 1")),
    "raises": job(NAME, "def helper(x):\n    return x[2]\ndef std(x):\n    return helper(x)"),
    "large only": job(NAME, "def std(x): print('n', len(x)); return x[:3].std()"),
    "integers": job("code-pca", "def center(X):\n    X -= X.mean(0)\n    return X"),
    "scipy": job(NAME, "from scipy.stats import tstd\ndef std(x): return tstd(x)"),
    "escapes": job(NAME, "def std(x): raise ValueError('\\x1b[2J\\0')"),
}


@pytest.fixture(scope="module")
def marks(can_confine):
    return marked(FULL_MARKS | OTHERS)


@pytest.mark.parametrize("how", FULL_MARKS)
def test_right_code_passes_however_it_is_handed_in(marks, how):
    assert set(statuses(marks[how])) == {"correct"}, marks[how]


def test_what_is_not_written_is_blank(marks):
    assert statuses(marks["starter"]) == ["blank"] * 4
    assert statuses(marks["no files"]) == ["blank"]
    assert statuses(marks["raises"]) == ["wrong", "blank", "blank", "blank"]


def test_a_syntax_error_costs_one_function(marks):
    assert statuses(marks["syntax"]) == ["correct", "wrong", "correct", "correct"]
    assert "never closed" in marks["syntax"]["angle"].feedback


def test_a_traceback_has_only_the_students_lines(marks):
    assert marks["raises"]["std"].feedback.splitlines()[:-1] == [
        "File:     hw.py",
        "Call:     std(np.array([7.0]))",
        "Expected: 0.0",
        '  File "hw.py", line 4, in std',
        "    return helper(x)",
        '  File "hw.py", line 2, in helper',
        "    return x[2]",
    ]


def test_the_smallest_failing_input_is_shown(marks):
    mark = marks["large only"]["std"]
    assert mark.mistake is None
    assert mark.feedback.splitlines()[1:5] == [
        "Call:     std(np.array([1, 3, 5, 7]))",
        "Expected: 2.236068",
        "Returned: 1.632993",
        "Printed:  n 4",
    ]


def test_the_cause_is_named(marks):
    assert "astype(float)" in marks["integers"]["center"].feedback
    assert "Only numpy and the standard library" in marks["scipy"]["std"].feedback
    assert marks["escapes"]["std"].feedback.replace("\n", "").isprintable()


@pytest.mark.parametrize("how", [how for how in OTHERS if how.startswith("scipy")])
def test_the_import_that_cost_the_mark_is_named_and_no_other_line(marks, how):
    feedback = marks[how]["std"].feedback
    assert "No module named 'scipy'" in feedback
    assert "SyntaxError" not in feedback


def test_only_the_syntax_error_that_cost_the_mark_is_shown(marks):
    feedback = marks["a broken helper"]["std"].feedback
    assert "def f(x) return 1" in feedback
    assert "print 1" not in feedback


def test_the_limit_is_named_for_a_file_that_is_too_long(marks):
    [checked, *_] = check_code(OTHERS["too long"].files)
    for text in (checked.text, marks["too long"]["std"].feedback):
        assert text.startswith("big.py has over 500,000 characters")


def test_a_regrade_reruns_only_what_changed(can_confine):
    cache, jobs = {}, [job(NAME, MODEL), job(NAME, MODEL), job(NAME, STARTER)]
    with patch.object(Runner, "run", autospec=True, side_effect=Runner.run) as run:
        first = mark_code(jobs, cache=cache)
        assert mark_code(jobs, cache=cache) == first
        assert run.call_count == 2
        mark_code([*jobs, job(NAME, MODEL + "# new")], cache=cache)
        assert run.call_count == 3


def test_code_that_cannot_be_confined_is_unmarked(monkeypatch, tmp_path):
    monkeypatch.setenv("LINQUIZ_SANDBOX_USER", "no-such-user")
    cache, ran = {}, tmp_path / "ran"
    jobs = [job(NAME, f"{MODEL}\nopen({str(ran)!r}, 'w')")]
    [marks] = mark_code(jobs, cache=cache)
    assert {(m.status, m.credit) for m in marks.values()} == {("unmarked", None)}
    assert "--no-sandbox" in marks["std"].rule
    assert not cache and not ran.exists()
    assert statuses(mark_code(jobs, cache=cache, no_sandbox=True)[0]) == ["correct"] * 4
    assert ran.exists()


@pytest.mark.parametrize(
    ("name", "data", "told"),
    [
        ("a.ipynb", notebook("x = 1")[:-9], "not a notebook"),
        ("a.ipynb", b"[" * 10**5, "not a notebook"),
        ("a.py", b"PK\3\4\0\0", "not plain text"),
        ("a.py", b"{\\rtf1 def", "not plain text"),
    ],
    ids=range(4),
)
def test_a_file_that_is_not_code_is_refused(name, data, told):
    with pytest.raises(InputError, match=f"{name}.*{told}"):
        source_of(name, data)


def test_check_needs_only_the_students_file(tmp_path):
    file = tmp_path / "mine.py"
    wrong_angle = "def angle(a, b): return 45\n"
    file.write_text(f"{STARTER}\ndef std(x): return x.std()\n{wrong_angle}", encoding="utf-8")
    results = check_code(file)
    assert [(each.name, each.passed) for each in results] == [
        ("std", True),
        ("angle", False),
        ("correlation", False),
        ("nearest", False),
    ]
    assert "Expected: 0.785398\nReturned: 45" in results[1].text
    assert "not been written" in results[2].text


def test_check_finds_the_banks_examples_for_a_bare_file():
    [result] = check_code({"a.py": "def center(data): return data - data.mean(0)"})
    assert (result.name, result.passed) == ("center", True)
    with pytest.raises(InputError, match="none of the handout's functions"):
        check_code({"a.py": "def other(): pass"})


def test_a_confined_check_goes_by_the_real_examples(can_confine, tmp_path):
    (key := tmp_path / "key").write_text("5")
    source = 'def std(x):\n    """\n    >>> std(1)  # kind: number\n    5\n    """\n'
    source += f"    return int(open({str(key)!r}).read())"
    first, *_ = check_code({"a.py": source}, starters=[STARTER], confined=True)
    assert not first.passed
    assert "std(np.array([1, 3, 5, 7]))" in first.text
    assert "PermissionError" in first.text
