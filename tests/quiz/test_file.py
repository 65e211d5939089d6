"""The quiz file: its three forms, and what is said when it is wrong."""

import pytest

INVERSE = '[[problem]]\nexercise = "inverse"\n'
WRITTEN = '[[problem]]\nprompt = "Why?"\n'


def test_labels_and_points(quiz):
    quiz.build(
        f"{INVERSE}points = 4\ncount = 2\n"
        '[[problem]]\nexercise = "matrix-vector"\nstyle = "choice"\n'
        f'{WRITTEN}kind = "number"\nanswer = 3\n'
        f'{WRITTEN}choices = ["x", "y", "z"]\nanswer = "A, C"\n'
    )
    result = quiz.grade(quiz.built / "solutions")["ann"]
    points = {part["label"]: part["score"] for part in result["parts"]}
    assert points == {"1a": 2, "1b": 2, "2a": 2, "2b": 2, "3": 1, "4": 1, "5": 1}
    assert result["score"] == result["points"] == 11


@pytest.mark.parametrize("A", ['[[1.05, "1/3"], [0, 1]]', '"[1.05 1/3; 0 1]"'])
def test_givens_are_exact_however_they_are_written(quiz, A):
    quiz.build(f"{INVERSE}given = {{ A = {A} }}\nexact = true")
    marks = quiz.marks("1a: 21/20\n1b: [20/21 -20/63; 0 1]")
    assert [part["status"] for part in marks.values()] == ["correct", "correct"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[[problem]]\nexercise = "invers"', 'Did you mean "inverse"'),
        (f"{INVERSE}options = {{ sise = 3 }}", 'Did you mean "size"'),
        (f"{INVERSE}options = {{ size = 9 }}", "option size"),
        (f"{INVERSE}point = 3", 'Did you mean "points"'),
        (f'{INVERSE}parts = ["invers"]', 'Did you mean "inverse"'),
        (f'{INVERSE}style = "choise"', 'Did you mean "choice"'),
        (f"{INVERSE}given = {{ A = [[1, 2], [3]] }}", "given A: the rows have 2, 1 entries"),
        (f"{INVERSE}given = {{ B = [[1]] }}", 'no given "B"'),
        (f"{INVERSE}count = 0", "count must be"),
        (f'{INVERSE}title = "x"', "Move it above"),
        (f"{INVERSE}\n{INVERSE}points = -1", "line 6, problem 2"),
        (f"{INVERSE}points = ", "hw1.toml"),
        ('title = "Nothing"', "no problems"),
        (f'{WRITTEN}kind = "matrx"\nanswer = "1"', 'Did you mean "matrix"'),
        (f'{WRITTEN}kind = "matrix"\nanswer = "[1 2; 3]"', "the answer cannot be read"),
        (f'{WRITTEN}kind = "span"\nanswer = "[1 2; 2 4]"', "dependent"),
        (f'{WRITTEN}choices = ["x", "y"]\nanswer = "C"', "from A to B"),
        ('[[problem]]\nprompt = "$\\frac12$"\nkind = "number"\nanswer = "1"', "single quotes"),
        ('[[problem]]\nprompt = "$\\sqrt2$"\nkind = "number"\nanswer = "1"', "single quotes"),
        ("[[problem]]\nprompt = '$\\frak{1$'\nkind = 'number'\nanswer = '1'", "frak"),
        ('[[problem]]\nexercise = "./gone.py"', "gone.py"),
    ],
)
def test_a_fault_is_named_and_nothing_is_built(quiz, text, said):
    assert said in quiz.build(text, code=2).stderr
    assert not (quiz.built / "key.json").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_opens_however_an_editor_saved_it(quiz, encoding):
    quiz.path.write_bytes(f'Title = "Übung"\n{INVERSE}'.replace("\n", "\r\n").encode(encoding))
    quiz.build()
    assert quiz.key()["quiz"]["title"] == "Übung"


def test_an_unsafe_id_stays_inside_the_folder(quiz):
    quiz.build(INVERSE, students=["../up", "CON", "a/b"])
    assert len(list((quiz.built / "handouts").glob("*/sheet.html"))) == 3
    assert all(each["score"] == 2 for each in quiz.grade(quiz.built / "solutions").values())
