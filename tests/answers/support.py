from exercises.answers import kinds
from exercises.answers.kind import Rules
from exercises.answers.unreadable import Unreadable


def verdict(kind, expected, answer, simplest=False, **rules):
    kind = kinds.named(kind + ", simplest" * simplest)
    return kind.judge(kind.read(answer), kind.truth(expected), Rules(**rules))


def status(kind, expected, answer, **rules):
    kinds.named(kind).truth(expected)  # so that a slip in the test is not taken for the answer's
    if not answer.strip():
        return "blank"
    try:
        return "correct" if verdict(kind, expected, answer, **rules).right else "wrong"
    except Unreadable:
        return "unreadable"
