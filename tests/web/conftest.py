from contextlib import ExitStack
from functools import partial

import pytest

from tests.web.support import Served


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield partial(Served, tmp_path, stack)


@pytest.fixture
def quiz(serve):
    return serve()
