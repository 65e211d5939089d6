import os

import pytest

from grader.marking.sandbox.process import Confinement, NotRun
from grader.marking.sandbox.runner import Runner


@pytest.fixture(scope="session")
def can_confine():
    """Without confinement a test skips, but never in CI on a system that should have it."""
    try:
        with Runner(Confinement()) as runner:
            runner.run({}, {"f": "[]"})
    except NotRun as error:
        (pytest.fail if os.environ.get("CI") and os.name == "posix" else pytest.skip)(str(error))
