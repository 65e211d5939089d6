import re
from datetime import timedelta
from pathlib import Path

from tests.web.support import DUE, SECOND

MANUAL = (Path(__file__).parents[2] / "docs/serving.md").read_text("utf-8")


def test_the_manuals_settings_and_extensions(serve):
    blocks = dict(re.findall(r"(?ms)^```(\w+)\n(.*?)^```", MANUAL))
    quiz = serve(blocks["toml"])
    quiz.write("extensions.csv", blocks["csv"])
    assert quiz.key.quiz.due == DUE
    assert {a.student: a.until for a in quiz.served.snapshot().extensions} == {
        "bo": DUE + timedelta(days=2),
        "akim": DUE + timedelta(days=3, hours=7) - SECOND,
    }
    assert quiz.client.get(re.search("`(/practice/.*?)`", MANUAL)[1]).status_code == 200
