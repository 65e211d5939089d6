"""Problems with formulas, through build and grade."""

import json
import shutil

import pytest

from exercises.quiz.key import load_key
from exercises.quiz.overlap import shared_givens
from tests.formulas.support import DETERMINANT, one_part
from tests.support import linquiz

PINNED = DETERMINANT.replace("where", 'given = { A = "[3 7; 2 9]", k = 3 }\nwhere')
SYSTEM = """
[[problem]]
let = { A = "random_invertible(2)", x = "random_vector(2)", b = "A @ x", c = "x[0]" }
prompt = 'Solve ${{ A }} x = {{ b }}$, and give the first entry.'
kind = "number"
value = "c"
"""


@pytest.mark.parametrize(
    ("answers", "statuses"),
    [
        (("13", "117", "[-7, 3]"), "correct correct correct"),
        (("16", "144", "(0.919, -0.394)"), "wrong follows correct"),
        (("500", "4500", "[0, 0]"), "wrong wrong wrong"),
        (("13", "39", "[7, -3, 0]"), "correct wrong wrong"),
        (("13", "117", "[0.9, -0.41]"), "correct correct wrong"),
    ],
)
def test_marks_follow_and_accept(quiz, answers, statuses):
    quiz.build(PINNED)
    marks = quiz.marks("1a: {}\n1b: {}\n1c: {}".format(*answers))
    assert " ".join(each["status"] for each in marks.values()) == statuses
    assert (marks["1b"]["mistake"] == "once") == (answers[1] == "39")


def test_a_mistakes_advice_reaches_the_report(quiz):
    quiz.build(PINNED)
    linquiz("grade", quiz.built, quiz.answers("student: ann\n1a: 13\n1b: 39"))
    assert "Both rows are scaled." in (quiz.built / "results/report.html").read_text("utf-8")


def test_each_student_has_their_own_and_the_model_answers_are_right(quiz):
    quiz.build(DETERMINANT + one_part(more='style = "choice"\ncount = 2'))
    assert {each["score"] for each in quiz.grade(quiz.model_work()).values()} == {5}
    for student, (first, second, _) in quiz.problems().items():
        (a, b), (c, d) = first["given"]["A"]
        answers = (quiz.built / "solutions" / student / "answers.txt").read_text("utf-8")
        assert f"1a: {a * d - b * c}\n" in answers and len(second["options"]) == 4
    assert quiz.problems()["ann"] != quiz.problems()["bob"]


@pytest.mark.parametrize("in_its_own_file", [False, True])
@pytest.mark.parametrize("mended", [('value = "c"', 'value = "x[1]"'), ('"x[0]"', '"x[1]"')])
def test_mending_a_formula_regrades_and_draws_nothing(quiz, in_its_own_file, mended):
    def build(text):
        (quiz.folder / "system.toml").write_text(text)
        quiz.build('[[problem]]\nexercise = "system.toml"' if in_its_own_file else text)

    text = SYSTEM + 'where = "x[0] != x[1]"'
    build(text)
    issued = quiz.problems()
    assert quiz.marks(f"1: {issued['ann'][0]['given']['x'][1]}")["1"]["status"] == "wrong"
    build(text.replace(*mended).replace("first", "second").replace("vector(2)", "vector(2, 9)"))
    (quiz.folder / "system.toml").unlink()
    assert quiz.problems() == issued and quiz.grade()["ann"]["score"] == 1
    assert "second entry" in (quiz.built / "handouts/ann/sheet.md").read_text("utf-8")


@pytest.mark.parametrize(
    "edit",
    [
        ("A @ x", "2 * A @ x"),
        ("(2)", "(3)"),
        ('c = "x[0]"', 'c = "x[0] + random_nonzero()"'),
        ("kind =", "[[problem.part]]\nname = 'first'\nkind ="),
    ],
)
def test_an_edit_that_would_alter_sheets_needs_reissue(quiz, edit):
    quiz.build(SYSTEM)
    quiz.grade(quiz.model_work())
    assert (
        "problem 1 is now a different problem" in quiz.build(SYSTEM.replace(*edit), code=2).stderr
    )
    quiz.build(None, "--reissue")
    assert {each["score"] for each in quiz.grade(quiz.built / "solutions").values()} == {1}


def test_exchanging_two_problems_is_no_edit(quiz):
    first, second = one_part(), one_part("trace(A)", prompt="The trace of ${{ A }}$?")
    quiz.build(first + second)
    assert "different problem" in quiz.build(second + first, code=2).stderr


def test_a_shown_matrix_is_shared_with_the_banks_however_it_was_made(quiz):
    quiz.build(
        '[[problem]]\nexercise = "determinant"\ngiven = { A = "[2 4; 6 8]" }\n'
        + one_part().replace('A = "random_matrix(2, 2)"', 'B = [[1, 2], [3, 4]], A = "2 * B"')
    )
    bank, own = load_key(quiz.built).students[0].sheet.problems
    assert shared_givens(bank) & shared_givens(own) == {b"[[2,4],[6,8]]"}


def test_a_shown_value_can_be_pinned_without_what_it_was_made_from(quiz):
    pinned = (
        SYSTEM.replace('"c"', '"solve(A, b)[0]"\nwhere = "c > 0"')
        + "given = { A = '[1 1; 0 2]', b = [3, 1] }"
    )
    quiz.build(pinned)
    quiz.build(pinned.replace("Solve", "Now solve"))
    assert quiz.marks("1: 2.5")["1"]["status"] == "correct"


def test_parts_need_no_let(quiz):
    parts = [("answer = '[1 2]'", "vector", "v"), ("value = 'norm(v)'", "number", "n")]
    quiz.build(
        "[[problem]]\nprompt = 'Halve $(2, 4)$.'\n"
        + "".join(
            f"[[problem.part]]\nprompt = '{n}?'\nname = '{n}'\nkind = '{k}'\n{v}\n"
            for v, k, n in parts
        )
        + "[[problem.part]]\nprompt = 'Why?'\nkind = 'text'"
    )
    marks = quiz.marks("1a: (1, 3)\n1b: sqrt(10)")
    assert [each["status"] for each in marks.values()] == ["wrong", "follows", "blank"]


def test_placeholders_are_set_as_mathematics(quiz):
    prompt = r'{{ k }}, {{ -k }}, $x^{{ k }} \frac{{ k }}{{ 2 }}$, {{ "up" if k else "no" }} {{p}}'
    let = "let = { k = 12, p = 0.25 }"
    quiz.path.write_text(f"{let}\nkind = 'number'\nvalue = 'k + 1'\nprompt = '{prompt}'")
    shown = linquiz("show", quiz.path, "--format", "md").stdout
    assert r"12, $-12$, $x^{12} \frac{12}{2}$, up 0.25" in shown


def test_a_solution_prints_an_answer_as_its_kind_does(quiz):
    formula = "characteristic_polynomial([[2, 0], [0, 3]])"
    quiz.path.write_text(one_part(formula, "solution = 'It is {{ answer }}.'", kind="polynomial"))
    assert "It is λ² - 5λ + 6." in linquiz("show", quiz.path, "--solution").stdout


def test_any_matrix_can_be_a_multiple_choice(quiz):
    quiz.build(one_part("[[14, 6], [6, 4]]", 'style = "choice"', kind="matrix"))
    assert len(quiz.problems()["ann"][0]["options"]) == 4


def test_show_needs_no_roster_and_writes_nothing(quiz):
    quiz.path.write_text(f'{PINNED}[[problem]]\nexercise = "norm"')
    own, bank = json.loads(linquiz("show", quiz.path, "--format", "json").stdout)
    assert [each["answer"] for each in own["parts"]] == ["13", "117", "[-7, 3]"]
    assert bank["exercise"] == "norm" and list(quiz.folder.iterdir()) == [quiz.path]
    assert "Set them in the file" in linquiz("show", quiz.path, "--choice", code=2).stderr


def test_a_built_folder_stands_alone(quiz, tmp_path_factory):
    (quiz.folder / "system.toml").write_text(SYSTEM)
    quiz.build('[[problem]]\nexercise = "./system.toml"')
    moved = shutil.copytree(quiz.built, tmp_path_factory.mktemp("elsewhere") / "built")
    shutil.rmtree(quiz.folder)
    results = json.loads(linquiz("grade", moved, moved / "solutions", "--json").stdout)
    assert [each["score"] for each in results["students"]] == [1, 1]
