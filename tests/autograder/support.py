from click.testing import CliRunner

from grader.cli import main

WRITTEN = """
title = "Homework | <1>"
seed = "fixed"

[[problem]]
exercise = "inverse"
given = { A = [[0, 2], [3, 0]] }

[[problem]]
prompt = "Simplify the root of 8."
kind = "number"
answer = "2*sqrt(2)"
exact = true
"""
CODE = """
[[problem]]
exercise = "code-vectors"
parts = ["std", "angle"]
"""
ROSTER = """login,name,email,student id
akim,Alex Kim,akim@example.edu,20260114
zang,Zoë Ångström,zangstrom@example.edu,00412907
nomail,No Mail,,777001
"""
RIGHT = "1a: -6\n1b: [0 1/3; 1/2 0]\n2: 2*sqrt(2)\n"
MISTAKEN = "1a: -6\n1b: [0 -2; -3 0]\n2: 3\n"
HOSTILE = (
    "1a: 5 \x1b[31m]]><x a='&'>\ufffe|`\n  ::error::made up\n"
    "1b: ##[error]made up %0A::warning::too\n2: [link](https://example.edu) <img src=x>\n"
)


def linquiz(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def saved(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def built(folder, quiz):
    files = saved(folder / "hw1.toml", quiz), "--roster", saved(folder / "roster.csv", ROSTER)
    done = linquiz("build", *files, "-o", folder / "built", "--format", "md")
    assert done.exit_code == 0, done.output
    return folder / "built"


def break_reference(quiz):
    """Problem 1 can no longer be marked."""
    key = quiz / "key.json"
    key.write_bytes(key.read_bytes().replace(b'"inverse","given"', b'"custom/gone.py","given"'))


def seen(results):
    """What Gradescope shows a student before marks are published."""
    return results["output"], [test for test in results["tests"] if test["visibility"] == "visible"]


def is_unscored(results):
    """It has the score that Gradescope requires, says that this is no mark, and hides it."""
    is_hidden = any(test["visibility"] == "hidden" for test in results["tests"])
    return results["score"] == 0 and "a 0 that is no mark" in results["output"] and is_hidden
