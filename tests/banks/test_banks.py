"""`linquiz export moodle` and `linquiz export canvas`."""

import html
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from moodle_xml_parser.parser import parse_string

from exercises.catalogue import bank, find
from exercises.mistakes import all_results
from grader.exports.banks.questions import pool_of
from grader.services import banks
from solutions.entries import entries_of
from tests.banks import markers
from tests.support import linquiz

TOOLS = ["moodle", "canvas"]
WRITTEN = [name for name in bank() if not find(name).is_code]


def exported(folder, tool, text, variants=2, code=0):
    """The pools as the tool reads them, and what the command said."""
    (quiz := folder / "hw1.toml").write_text(f'seed = "s"\n{text}', encoding="utf-8")
    done = linquiz("export", tool, quiz, "--variants", variants, "-o", folder / "out", code=code)
    return None if code else getattr(markers, tool)(folder / "out"), done.output


def number(answer, settings=""):
    return f'[[problem]]\nprompt = "Find it."\nkind = "number"\nanswer = "{answer}"\n{settings}\n'


def shown(problem, name, value):
    latex = problem.kind(name).latex(value, decimals=problem.exercise.decimals)
    return rf"\({latex}\)"


def test_model_answers_earn_all_and_named_mistakes_do_not(tmp_path, monkeypatch):
    for tool, partial in (("moodle", "true"), ("canvas", "false")):  # they share cached draws
        mark_the_bank(tmp_path, monkeypatch, tool, partial)


def mark_the_bank(tmp_path, monkeypatch, tool, partial):
    drawn = {}
    monkeypatch.setenv("LINQUIZ_JOBS", "1")
    monkeypatch.setattr(
        banks, "pool_of", lambda v, *more: pool_of(drawn.setdefault(v[0].number, v), *more)
    )
    problems = "".join(f'[[problem]]\nexercise = "{name}"\n' for name in WRITTEN)
    pools, said = exported(tmp_path, tool, f"partial = {partial}\n{problems}", variants=1)
    left_out = re.findall(r"Problem (\w+) is left out", said)
    assert len(left_out) < 5
    for place, (item,) in pools.items():
        (problem,), fields = drawn[place], list(item.fields)
        assert "Answer to" in item.solution
        for name in (name for name, label in problem.labels.items() if label not in left_out):
            truth, exercise = problem.truth(name), problem.exercise
            mistakes = [result for _, result in all_results(exercise, exercise.parts[name])]
            mistakes = [
                m for m in mistakes if not problem.kind(name).accepts(m, truth, problem.rules)
            ]
            if options := fields[0].options:
                del fields[0]
                shares = {html.unescape(text): share for text, share, _ in options}
                assert shares.pop(shown(problem, name, truth)) == 1, exercise.name
                assert set(shares.values()) == {0}
                continue
            entries = [float(each) for each in entries_of(truth)]
            boxes, fields = fields[: len(entries)], fields[len(entries) :]
            for typed in (
                entries,
                [x if x == round(x) or abs(x) > 99 else float(f"{x:.3g}") for x in entries],
            ):
                assert {box.share(x) for box, x in zip(boxes, typed, strict=True)} == {1}, (
                    exercise.name
                )
            for wrong in map(entries_of, mistakes):
                if len(wrong) == len(boxes) and all(getattr(x, "is_real", 0) for x in wrong):
                    assert 0 in [box.share(float(x)) for box, x in zip(boxes, wrong, strict=True)]
        assert not fields


@pytest.mark.parametrize("tool", TOOLS)
def test_tolerances_follow_the_rule_for_rounding(tmp_path, tool):
    cases = {
        "2/3": ([0.667, 0.666, 0.66667], [0.67, 0.668, 0.665]),
        "1/4": ([0.25], [0.251, 0.2499]),
        "12": ([12], [12.01]),
        "10000/3": ([3333, 3333.33], [3330, 3335]),
    }
    pools, _ = exported(tmp_path, tool, "".join(map(number, cases)))
    for (item,), (right, wrong) in zip(pools.values(), cases.values(), strict=True):
        assert [item.fields[0].share(x) for x in right + wrong] == [1] * len(right) + [0] * len(
            wrong
        )


@pytest.mark.parametrize("tool", TOOLS)
def test_what_boxes_would_mark_otherwise_is_a_choice_or_left_out_and_said(tmp_path, tool):
    text = number("sqrt(8)", "exact = true") + number("1/30000") + number("1 + i")
    text += '[[problem]]\nexercise = "eigenvectors"\n[[problem]]\nexercise = "code-pca"\n'
    text += (
        '[[problem]]\nexercise = "matrix-product"\n[[problem]]\nprompt = "Prove it."\nkind = "text"'
    )
    pools, said = exported(tmp_path, tool, text)
    choices = [
        place for place, pool in pools.items() if pool[0].fields and pool[0].fields[0].options
    ]
    assert choices == ([1, 3, 4, 6] if tool == "moodle" else [1, 2, 3, 4, 6])
    assert re.findall(r"Problem (\d) is a multiple choice", said) == list(map(str, choices))
    assert "Problem 5 is left out" in said
    assert pools[7][0].kind.startswith("essay")
    assert (
        "nothing that" in exported(tmp_path, tool, '[[problem]]\nexercise = "code-pca"', code=2)[1]
    )


def test_no_box_tells_whether_an_answer_is_undefined(tmp_path):
    problem = (
        '[[problem]]\nexercise = "inverse"\nparts = ["inverse"]\noptions.may_be_singular = true'
    )
    (pool,) = exported(tmp_path, "moodle", f"partial = true\n{problem}", variants=20)[0].values()
    offered = [
        [share for text, share, _ in item.fields[0].options if "undefined" in text] for item in pool
    ]
    assert sorted(set(map(tuple, offered))) == [(0,), (1,)]


@pytest.mark.parametrize("tool", TOOLS)
def test_mistakes_become_feedback_and_figures_files(tmp_path, tool):
    pools, _ = exported(
        tmp_path, tool, '[[problem]]\nexercise = "inverse"\n[[problem]]\nexercise = "kmeans"'
    )
    assert len(pools[1]) == 2
    assert all(any(advice for *_, advice in item.fields[1].options) for item in pools[1])
    assert "figure.svg" in pools[2][0].text + pools[2][0].solution


HOSTILE = r"""
title = "A/B <i> ]]> \u0001"
[[problem]]
prompt = '<script> {1:SA:=x} [linquizpart0x] $a<b$ ]]>'
choices = ['~ # } $x^{2}$', '<b>&amp;', 'ends in \']
answer = "A, B"
"""


@pytest.mark.parametrize("tool", TOOLS)
def test_an_authors_text_stays_text(tmp_path, tool):
    ((item,),) = exported(tmp_path, tool, HOSTILE)[0].values()
    assert "&lt;script&gt;" in item.text
    assert r"\(a&lt;b\)" in item.text
    options = [(text, share > 0) for text, share, _ in item.fields[0].options]
    assert options == [(r"~ # } \(x^{2}\)", True), ("&lt;b&gt;&amp;", True), ("ends in \\", False)]


def test_an_authors_text_is_no_gap_and_ends_none():
    from grader.exports.banks import moodle
    from grader.exports.banks.questions import Choice, Gap, Question

    choices = [Choice(r"~ # } \(\{x\}\) &lt; \\"[:-1], True, "It's #1}"), Choice("=b", False)]
    gaps = [
        Gap(label, "{2:NM:=1}", points, choices=choices) for label, points in (("a", 0.5), ("b", 1))
    ]
    found = list(markers._gaps("".join(moodle._cloze(Question("{1:SA:=x}", gaps, "")))))
    assert [each.weight for each in found] == [1, 2]
    assert [
        (text.strip(), bool(share), advice) for text, share, advice in found[0].options
    ] == choices


def test_the_manuals_commands_give_files_that_other_readers_open(tmp_path, monkeypatch, program):
    program("pandoc")
    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[2] / "docs/question-banks.md").read_text("utf-8")
    Path("hw1.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", manual)[1], encoding="utf-8")
    for line in re.findall("(?m)^linquiz (.*)", manual):
        linquiz(*shlex.split(line.replace("50", "2")))
    read = parse_string(Path("bank.xml").read_text("utf-8"))
    assert {kind: len(each) for kind, each in read.items()} == {"cloze": 2, "multichoice": 2}
    reader = [Path(sys.executable).with_name("qti2latex"), "quiz.zip"]
    assert subprocess.run(reader, capture_output=True, env=os.environ).returncode == 0
    assert "eigenspace" in "".join(each.read_text("utf-8") for each in Path().rglob("*.tex"))
