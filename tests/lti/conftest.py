from contextlib import ExitStack
from functools import cache

import pytest

from grader.lms.lti.keys import new_key
from tests.lti.support import Linked

_one_key = cache(new_key)


@pytest.fixture
def unbuilt(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.services.lti.tool.new_key", _one_key)  # making one is slow
    with ExitStack() as stack, ExitStack() as servers:
        yield Linked(tmp_path, stack, servers)


@pytest.fixture
def term(unbuilt):
    return unbuilt.serve()
