import json
from urllib.parse import urljoin

import pytest

from exercises.catalogue import bank
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.web.app import create_app
from grader.web.site import Site
from tests.web.support import DUE, SECOND, soup


@pytest.fixture(scope="module")
def client():
    return create_app(Site()).test_client()


def test_every_written_exercise_is_listed_and_gives_full_marks_to_its_answers(client):
    names = [each["href"].split("/")[-1] for each in soup(client.get("/")).select(".cards a")]
    assert names == [name for name, topic in bank().items() if topic != "code"]
    for name in names:
        answers = standalone_problem(Spec([name]), 7).model_answers()
        page = soup(client.get(f"/practice/{name}/7", query_string=answers | {"show": "marks"}))
        assert len(page.select(".mark.correct")) == len(answers), name


def test_an_address_is_an_exercise_options_and_a_seed_and_nothing_else(client):
    address = urljoin("/practice/inverse", client.get("/practice/inverse?size=3").location)
    problem = soup(client.get(address)).select_one(".problem")
    assert len(problem.select_one("mtable").select("mtr")) == 3
    assert soup(client.get(f"{address}&A=[[1]]&given=1")).select_one(".problem") == problem
    assert not problem.select(".solution, .true-answer")
    assert client.get("/practice/inverse/1?size=900").status_code == 400
    for path in ("mine.py/1", "code-pca/1", "inverse/-1", f"inverse/{10**30}", "nothing"):
        assert client.get(f"/practice/{path}").status_code == 404
    assert "/practice/eigen" in client.get("/topic/eigen").location


def test_an_unreadable_or_wrong_answer_gives_no_solution_away_until_asked(client):
    for text, verdicts in [("2 3/4", 0), ("999", 2)]:
        page = soup(client.get(f"/practice/inverse/1?1a={text}&show=marks"))
        assert len(page.select(".verdict")) == verdicts
        assert not page.select(".solution, .true-answer")
    assert soup(client.get("/practice/inverse/1?1a=2 3/4&show=solution")).select(".solution")


def test_a_live_quiz_is_not_solved(serve):
    matrix = standalone_problem(Spec(["inverse"]), 1).exercise.to_data()["A"]
    quiz = serve(
        problems=f'[[problem]]\nexercise = "determinant"\ngiven = {{ A = {json.dumps(matrix)} }}\n'
        '[[problem]]\nexercise = "concepts"\ncount = 4\noptions = { topic = "pca" }'
    )
    issued = {bytes(p.given) for each in quiz.key.students for p in each.sheet.problems}
    drawn = {
        s: bytes(standalone_problem(Spec(["concepts"], {"topic": "pca"}), s).issued.given)
        for s in range(20)
    }
    live = [f"/practice/concepts/{s}?topic=pca" for s, given in drawn.items() if given in issued]
    live = [*live[:3], "/practice/inverse/1"]
    assert len(live) == 4

    def statuses():
        return {quiz.client.get(each).status_code for each in live}

    assert statuses() == {403}
    fresh = quiz.client.get("/practice/concepts").location
    assert quiz.client.get(urljoin("/practice/concepts", fresh)).status_code == 200
    quiz.now = DUE + SECOND
    assert statuses() == {200}
    quiz.write("extensions.csv", "id,due\nbo,2030-03-07\n")
    assert statuses() == {403}
