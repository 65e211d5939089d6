"""Pictures from files: they reach every handout and export, and nothing else does."""

import zipfile
from base64 import b64decode, b64encode

import pytest

from tests.formulas.support import one_part
from tests.support import linquiz

PNG = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
SVG = b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
WRITTEN = "[[problem]]\nkind = 'number'\nanswer = 2\nprompt = 'Count. ![Two dots](%s)'\n"
EXERCISE = """
from exercises.authoring import Exercise, kinds, part

class Own(Exercise):
    @part(kinds.Number())
    def answer(self):
        return 2
"""


def has(path, picture):
    return b64encode(picture) in path.read_bytes()


@pytest.mark.parametrize("place", ["written", "formulas", "file", "python", "instructions"])
def test_a_picture_reaches_every_handout_and_export(quiz, place):
    picture = "![Two dots](art/two%20dots.png)"
    own = quiz.folder / ("own" if place in ("file", "python") else "")
    (own / "art").mkdir(parents=True)
    (own / "art/two dots.png").write_bytes(PNG)
    (own / "own.toml").write_text(one_part(prompt=picture))
    (own / "own.py").write_text(EXERCISE)
    (own / "own.md.j2").write_text(f"{{% block question %}}{picture}{{% endblock %}}")
    quiz.build(
        {
            "written": WRITTEN % "art/two dots.png",
            "formulas": one_part(prompt=picture),
            "file": "[[problem]]\nexercise = 'own/own.toml'",
            "python": "[[problem]]\nexercise = 'own/own.py'",
            "instructions": f"instructions = '{picture}'\n{one_part()}",
        }[place]
    )
    (own / "art/two dots.png").unlink()
    handout, out = quiz.built / "handouts/ann", quiz.folder / "out"
    (copy,) = handout.glob("*.png")
    assert copy.read_bytes() == PNG and f"({copy.name})" in (handout / "sheet.md").read_text(
        "utf-8"
    )
    linquiz("export", "site", quiz.built, "-o", out / "site")
    linquiz("export", "print", quiz.built, "-o", out / "all.html")
    pages = [handout / "sheet.html", out / "all.html", *out.glob("site/s/*/index.html")]
    assert len(pages) == 4 and all(has(page, PNG) for page in pages)
    if place in ("file", "python"):
        linquiz("export", "gradescope", quiz.built, "-o", out / "bundle.zip")
        with zipfile.ZipFile(out / "bundle.zip") as bundle:
            assert any(b64encode(PNG) in bundle.read(name) for name in bundle.namelist())


def test_a_solutions_picture_stays_out_of_the_handout_and_can_be_changed(quiz):
    (quiz.folder / "work.svg").write_bytes(SVG)
    text = one_part(more="solution = '![The working](work.svg) {{ figure(\"Rows\").points(A) }}'")
    quiz.build(text)
    assert has(quiz.built / "solutions/ann/solution.html", SVG)
    assert len(list(quiz.built.glob("solutions/ann/*.svg"))) == 2
    assert not any(has(path, SVG) for path in quiz.built.glob("handouts/*/*"))
    (quiz.folder / "work.svg").write_bytes(PNG)
    quiz.build(text)
    kinds = sorted(each.suffix for each in quiz.built.glob("solutions/ann/figure-*"))
    assert kinds == [".png", ".svg"]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("missing.png", "there is no picture"),
        ("key.json", "is not a PNG"),
        ("link.png", "is not a PNG"),
        ("../private.png", "is outside"),
        ("away.png", "is outside"),
        ("script.svg", "has a script"),
        ("large.png", "over the limit of 1,000,000 bytes"),
    ],
)
def test_what_is_no_picture_of_the_quizs_own_is_refused(tmp_path, name, told):
    (folder := tmp_path / "quiz").mkdir()
    (tmp_path / "private.png").write_bytes(PNG)
    (folder / "key.json").write_text('{"secret": "<svg>"}')
    (folder / "link.png").symlink_to(folder / "key.json")
    (folder / "away.png").symlink_to(tmp_path / "private.png")
    (folder / "script.svg").write_bytes(SVG.replace(b"width", b'onload="go()" width'))
    (folder / "large.png").write_bytes(PNG + bytes(1_000_000))
    (folder / "hw1.toml").write_text(WRITTEN % name)
    said = linquiz("show", folder / "hw1.toml", code=2).stderr
    assert "hw1.toml, line 4" in said and told in said
