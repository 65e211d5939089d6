"""Leaving one term out of a reference's sums."""

from functools import cache

from solutions.sums import with_a_term_left_out
from solutions.values import Vector, total


def test_each_term_of_each_sum_is_left_out_once():
    a, b = Vector([1, 2, 0]), Vector([10, 100, 7])
    results = with_a_term_left_out(lambda: (a @ b, total([3, 4])))
    assert list(results) == [(200, 7), (10, 7), (210, 4), (210, 3)]
    assert a @ b == 210


def test_no_cache_keeps_a_result_with_a_term_left_out():
    @cache
    def kept(first):
        return total([first, 20])

    assert list(with_a_term_left_out(lambda: kept(total([1, 2])))) == [22, 21]
    assert [kept(first) for first in map(total, ([1], [2], [3]))] == [21, 22, 23]
