"""Possible copying: wrong answers that are right for one particular classmate's sheet.

Each problem is dealt at random, so what an honest student types has nothing to do with which
classmate has which numbers. A wrong answer that fits k of n sheets then fits a given classmate's
with chance k/n, whatever mistake or habit it came from, and problems are independent.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain
from math import comb, log10

from exercises.answers.kind import Rules
from exercises.answers.unreadable import Unreadable
from exercises.errors import InputError
from exercises.quiz.problem import Problem
from grader.built_quiz import BuiltQuiz
from grader.marking.fingerprints import fingerprints
from grader.marking.mark import Status
from grader.marking.results import Fingerprint, PartResult, Results, StudentResult
from grader.parallel import parallel_map

ODDS = 100  # an honest class has a pair reported at most once in so many quizzes
_FEWEST_PROBLEMS = 2
_COMMON = 200  # sheets; a value that fits more is weighed, but not followed up, to stay linear
_SHEETS_A_WORKER = 100
_WRONG = (Status.WRONG, Status.FOLLOWS)


@dataclass(frozen=True)
class Evidence:
    label: str
    typed: str
    theirs: str  # what the classmate typed
    sheets: int  # in the class, that the answer fits


@dataclass(frozen=True)
class Pair:
    student: StudentResult
    classmate: StudentResult
    evidence: list[Evidence]
    strength: float  # log10 of the odds against so strong a match in an honest class

    @property
    def one_in(self) -> int:
        return int(10 ** min(int(self.strength), 9))


@dataclass(frozen=True)
class _Hit:
    """A wrong answer, and the places in the class of those whose sheet it seems to fit."""

    answer: PartResult
    sheets: set[int]


Hits = list[list[_Hit]]  # one student's, by problem


def possible_copying(built: BuiltQuiz, results: Results, odds: float = ODDS) -> list[Pair]:
    """The pairs whose answers match beyond chance, the strongest first."""
    students = results.students
    if not any(len(_wrong_problems(each)) >= _FEWEST_PROBLEMS for each in students):
        return []
    suspects = {
        place: hits
        for place, hits in enumerate(_hits(students, _fingerprints(built, students)))
        if len(hits) >= _FEWEST_PROBLEMS
    }
    size = len(students)
    tried = log10(max(1, len(suspects) * (size - 1)))
    needed = log10(odds) + tried
    pairs = []
    for place, hits in suspects.items():
        for other in sorted(_candidates(hits, size, needed) - {place}):
            alike = {hit.answer.label for hit in chain(*hits) if other in hit.sheets}
            if _weight(hits, alike, size) < needed:
                continue
            evidence = list(_confirmed(built, hits, alike, students[other]))
            if (weight := _weight(hits, {each.label for each in evidence}, size)) >= needed:
                pairs.append(Pair(students[place], students[other], evidence, weight - tried))
    return sorted(pairs, key=lambda pair: -pair.strength)


def _wrong_problems(student: StudentResult) -> set[int]:
    return {part.number for part in student.parts if part.mark.status in _WRONG}


def _fingerprints(
    built: BuiltQuiz, students: Sequence[StudentResult]
) -> list[dict[str, Fingerprint]]:
    """Each student's fingerprints. Marking has made them, except for problems left blank."""
    lacking = [(each.id, each.sheet, _answered(each)) for each in students]
    made = parallel_map(partial(_worked_out, built), lacking, share=_SHEETS_A_WORKER)
    return [own | each.fingerprints for each, own in zip(students, made, strict=True)]


def _answered(student: StudentResult) -> set[int]:
    return {part.number for part in student.parts if part.answer}


def _worked_out(built: BuiltQuiz, work: tuple[str, str, set[int]]) -> dict[str, Fingerprint]:
    student, code, answered = work
    problems = built.problems.of(built.sheet_of(student, code)[1])
    blank = (each for each in problems if each.number not in answered)
    return {label: each for problem in blank for label, each in fingerprints(problem, {}).items()}


def _problems(built: BuiltQuiz, student: StudentResult) -> list[Problem]:
    return built.problems.of(built.sheet_of(student.id, student.sheet)[1])


def _hits(
    students: Sequence[StudentResult], prints: Sequence[dict[str, Fingerprint]]
) -> Iterator[Hits]:
    owners: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    accepted: dict[tuple[str, str], str] = {}  # a rounding or a basis, as someone rightly typed it
    for place, (student, own) in enumerate(zip(students, prints, strict=True)):
        for label, fingerprint in own.items():
            owners[label, fingerprint.true].add(place)
        for part in student.parts:
            if part.mark.status is Status.CORRECT and part.label in own:
                accepted[part.label, part.mark.read_as] = own[part.label].true
    for place, (student, own) in enumerate(zip(students, prints, strict=True)):
        by_problem = defaultdict(list)
        for part in student.parts:
            if part.mark.status in _WRONG and part.label in own:
                value = accepted.get((part.label, part.mark.read_as), own[part.label].typed)
                if (sheets := owners.get((part.label, value))) and sheets != {place}:
                    by_problem[part.number].append(_Hit(part, sheets))
        yield list(by_problem.values())


def _surprise(problem: list[_Hit], fitting: list[_Hit], size: int) -> float:
    """log10 of the odds against a problem's hits. Its parts are related, so theirs are averaged."""
    return log10(sum(size / len(hit.sheets) for hit in fitting) / len(problem))


def _weight(hits: Hits, labels: set[str], size: int) -> float:
    """log10 of a lower bound on the likelihood ratio of copying these parts against chance.

    By Markov's inequality, chance reaches a ratio of x at most once in x. The divisor is the price
    of not knowing beforehand how many problems were copied, or which.
    """
    matched = [
        _surprise(problem, fitting, size)
        for problem in hits
        if (fitting := [hit for hit in problem if hit.answer.label in labels])
    ]
    if len(matched) < _FEWEST_PROBLEMS:
        return float("-inf")
    return sum(matched) - log10((len(hits) + 1) * comb(len(hits), len(matched)))


def _candidates(hits: Hits, size: int, needed: float) -> set[int]:
    """The classmates who match on enough problems to have any hope of that weight."""
    best = accumulate(sorted((_surprise(each, each, size) for each in hits), reverse=True))
    fewest = next((count for count, weight in enumerate(best, 1) if weight >= needed), None)
    if fewest is None:
        return set()
    counts: Counter[int] = Counter()
    for problem in hits:
        rare = [hit.sheets for hit in problem if len(hit.sheets) <= _COMMON]
        counts.update(set().union(*rare))
        fewest -= len(rare) < len(problem)
    return {place for place, count in counts.items() if count >= fewest}


def _confirmed(
    built: BuiltQuiz, hits: Hits, labels: set[str], classmate: StudentResult
) -> Iterator[Evidence]:
    """The answers that are truly right for the classmate's problem, as fingerprints are rough."""
    problems = _problems(built, classmate)
    theirs = {part.label: part.answer for part in classmate.parts}
    for hit in chain(*hits):
        if (label := hit.answer.label) in labels:
            problem = problems[hit.answer.number - 1]
            name = next(name for name, own in problem.labels.items() if own == label)
            kind, rules = problem.kind(name), Rules(problem.rules.digits)
            with suppress(Unreadable, InputError):
                if kind.judge(kind.read(hit.answer.answer), problem.truth(name), rules).right:
                    yield Evidence(label, hit.answer.answer, theirs.get(label, ""), len(hit.sheets))
