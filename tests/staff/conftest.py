from contextlib import ExitStack

import pytest

from tests.staff.support import Class


@pytest.fixture
def course(tmp_path):
    with ExitStack() as stack:
        yield Class(tmp_path, stack)
