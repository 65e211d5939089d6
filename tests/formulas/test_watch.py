"""`linquiz show --watch`, in a browser."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from grader.services.previewing import Preview
from grader.web.watch import watch_app
from tests.formulas.support import DETERMINANT
from tests.formulas.test_pictures import EXERCISE


@pytest.fixture
def address(quiz):
    server = make_server("127.0.0.1", 0, watch_app(Preview(str(quiz.path)), "secret"))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield f"http://127.0.0.1:{server.port}/secret/1"
    server.shutdown()


def test_it_marks_at_once_and_follows_the_file(quiz, page, address):
    pinned = DETERMINANT.replace("where", 'given = { A = "[3 7; 2 9]", k = 3 }\nwhere')
    quiz.path.write_text(pinned)
    page.goto(address)
    expect(page.get_by_text("117").first).to_be_hidden()
    page.get_by_label("Answer to 1b").fill("39")
    expect(page.locator("#mark-1b")).to_contain_text("Both rows are scaled.")

    quiz.path.write_text(pinned.replace('"det(A)"', '"dett(A)"'))
    expect(page.get_by_role("alert")).to_contain_text('Did you mean "det"?')
    expect(page.locator(".at-fault")).to_contain_text('value = "dett(A)"')

    quiz.path.write_text(pinned.replace("k**2 * d", "d * k"))
    expect(page.locator("#mark-1b .correct")).to_be_visible()
    page.get_by_role("button", name="Another draw").click()
    expect(page.get_by_text("Seed 2")).to_be_visible()
    expect(page.get_by_label("Answer to 1b")).to_be_empty()


def test_it_follows_the_files_that_the_quiz_names_and_needs_its_secret(quiz):
    quiz.path.write_text("[[problem]]\nexercise = './own.py'")
    (quiz.folder / "own.py").write_text(EXERCISE)
    client = watch_app(Preview(str(quiz.path)), "secret").test_client()
    for words in ("At first", "And afterwards"):
        (quiz.folder / "own.md.j2").write_text(f"{{% block question %}}{words}{{% endblock %}}")
        assert words in client.get("/secret/1").text
    assert client.get("/guess/1").status_code == 404
