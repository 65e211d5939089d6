"""What each exercise assumes."""

from graphlib import TopologicalSorter

from exercises.catalogue import bank
from grader.services.showing import assumes


def test_every_exercise_has_an_entry():
    assert assumes().keys() == bank().keys()


def test_only_the_bank_s_exercises_are_assumed():
    assert {name for names in assumes().values() for name in names} <= bank().keys()


def test_there_is_no_cycle():
    assert sorted(TopologicalSorter(assumes()).static_order()) == sorted(bank())
