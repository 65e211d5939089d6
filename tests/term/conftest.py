from contextlib import ExitStack

import pytest

from tests.term.support import Term


@pytest.fixture
def term(tmp_path):
    with ExitStack() as stack:
        yield Term(tmp_path, stack)
