import pytest

from grader.built_quiz import BuiltQuiz
from grader.store.record import Record
from tests.submissions.support import Desk, key_for


@pytest.fixture
def desk(tmp_path):
    with Record.open(BuiltQuiz(tmp_path, key_for("canvas.csv")), dry_run=True) as record:
        yield Desk(tmp_path, record)
