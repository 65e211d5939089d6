"""The working that simulated students show leaves their marks as they were."""

from random import Random

import pytest

from exercises.catalogue import bank, find
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from grader.marking.mark import Status
from grader.marking.written import mark_problem
from grader.services.simulation import with_working


@pytest.mark.parametrize("name", [name for name in bank() if not find(name).is_code])
def test_a_model_answer_with_working_is_correct(name):
    for seed in range(4):
        problem, rng = standalone_problem(Spec([name]), seed), Random(seed)
        answers = {
            label: with_working(
                problem.kind(part), problem.truth(part), problem.model_answer(part), rng
            )
            for part, label in problem.labels.items()
        }
        marks = mark_problem(problem, answers).values()
        assert all(mark.status is Status.CORRECT for mark in marks), answers
