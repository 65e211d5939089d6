"""Coverage-guided fuzzing of the reader. It needs atheris, and is not part of the suite:

python -m tests.answers.fuzz -max_total_time=600 -max_len=2000 -len_control=0
"""

import contextlib
import json
import sys
import tempfile
import time
from pathlib import Path

instrumented = contextlib.nullcontext()
if __name__ == "__main__":
    import atheris

    instrumented = atheris.instrument_imports(["exercises"])

with instrumented:
    from exercises.answers import kinds
    from exercises.answers.kind import Rules
    from exercises.answers.unreadable import Unreadable
    from tests.answers.worded import CASES as WORDED

SLOW = 0.1  # seconds for one kind
TRUTHS = {
    "number": "sqrt(2)",
    "ratio": "20",
    "index": "2",
    "angle": "pi/3",
    "vector": "[1, 1/3]",
    "matrix": "[1 2; 3 4]",
    "points": "[1 2; 3 4]",
    "multiset": "1 + i, 1 - i",
    "direction": "[1, sqrt(3)]",
    "axis": "[3/5, 4/5]",
    "span": "[1 0 2; 0 1 3]",
    "basis": "none",
    "solutions": "(1, 2, 0) + t(3, 0, 1)",
    "count": "one",
    "set": "all except 2",
    "pivots": "1, 3",
    "partition": "{1, 2}, {3}",
    "shape": "m x 2",
    "expression": "x^2/3 - y",
    "polynomial": "t^2 - 1",
    "truth": "yes",
    "choice 4": "B",
    "word acute|right": "right",
    "word a|b|none -> dominates": "a",
    "truth independent": "no",
    "pair": "1, 2",
    "indices x1 x2": "2, 1",
    "vector a1 a2 a3": "[1, 0, 2]",
    "matrix q1 q2": "[2 0; 0 2]",
    "number, simplest": "3/4",
    "vector, simplest": "[1/2, sqrt(2)]",
    "expression, simplest": "x/2",
}
KINDS = [(kind := kinds.named(spec), kind.truth(text)) for spec, text in TRUTHS.items()]


def try_one(kind, truth, text):
    try:
        reading = kind.read(text)
        right = kind.judge(reading, truth, Rules()).right
    except Unreadable:
        return "unreadable"
    kind.value(reading, truth)
    return "correct" if right else "wrong"


def try_everything(text):
    return [try_one(kind, truth, text) for kind, truth in KINDS]


def one_input(data):
    if data:
        started = time.process_time()
        try_one(*KINDS[data[0] % len(KINDS)], data[1:].decode(errors="ignore"))
        if time.process_time() - started > SLOW:  # once may be a collection of garbage
            started = time.process_time()
            try_one(*KINDS[data[0] % len(KINDS)], data[1:].decode(errors="ignore"))
            assert time.process_time() - started < SLOW


if __name__ == "__main__":
    corpus = Path(tempfile.mkdtemp())
    cases = (Path(__file__).parents[1] / "data/answer-cases.jsonl").read_text("utf-8")
    places = {spec.split()[0]: place for place, spec in reversed(list(enumerate(TRUTHS)))}
    for number, case in enumerate(map(json.loads, filter(None, cases.split("\n")))):
        (corpus / str(number)).write_bytes(bytes([places[case["kind"]]]) + case["answer"].encode())
    for number, (spec, _, answer, _) in enumerate(WORDED):
        place = list(TRUTHS).index(spec) if spec in TRUTHS else places.get(spec.split()[0], 0)
        (corpus / f"worded-{number}").write_bytes(bytes([place]) + answer.encode())
    atheris.Setup([*sys.argv, str(corpus)], one_input)
    atheris.Fuzz()
