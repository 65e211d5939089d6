"""A marked class in figures."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import correlation, fmean, median, pstdev

from exercises.errors import InputError
from grader.built_quiz import BuiltQuiz
from grader.marking.mark import Status
from grader.marking.results import PartResult, StudentResult
from grader.policy.adjusting import ADJUSTING
from grader.records import ActionKind

_FEWEST_TO_CORRELATE = 10  # students; with fewer, a correlation is noise
_HARD = 0.6  # a mean share of the points
_BARS = 10
_OVERRIDDEN = ADJUSTING[ActionKind.OVERRIDE]

Answered = tuple[StudentResult, PartResult]


@dataclass(frozen=True)
class Distribution:
    """The spread of the known totals, as percentages, since sheets may differ in their points."""

    count: int
    mean: float
    median: float
    deviation: float
    lowest: float
    highest: float
    bars: list[int]  # 0 to under 10%, and so on; the last takes 100% too


@dataclass(frozen=True)
class PartFigures:
    """The figures of one part. A label that was drawn from several exercises has some for each."""

    label: str
    exercise: str
    part: str
    answers: list[Answered]
    statuses: Counter[Status]
    difficulty: float | None  # the mean share of its points that was earned
    discrimination: float | None  # its correlation with the rest of the quiz

    def having(self, status: str) -> list[Answered]:
        return [each for each in self.answers if each[1].mark.status == status]


@dataclass(frozen=True)
class Made:
    """A named mistake, and how many made it."""

    name: str
    advice: str  # Markdown
    part: PartFigures
    count: int

    @property
    def answers(self) -> list[Answered]:
        return [each for each in self.part.answers if each[1].mark.mistake == self.name]


def distribution(students: Sequence[StudentResult]) -> Distribution | None:
    scores = [
        round(100 * each.score / each.points, 2)
        for each in students
        if each.score is not None and each.points
    ]
    if not scores:
        return None
    counts = Counter(min(int(score * _BARS / 100), _BARS - 1) for score in scores)
    bars = [counts[bar] for bar in range(_BARS)]
    return Distribution(
        len(scores), fmean(scores), median(scores), pstdev(scores), min(scores), max(scores), bars
    )


def parts(students: Sequence[StudentResult]) -> list[PartFigures]:
    groups: defaultdict[tuple[str, str, str], list[Answered]] = defaultdict(list)
    for student in students:
        for part in student.parts:
            groups[part.label, part.exercise, part.part].append((student, part))
    in_order = sorted(groups, key=lambda key: (groups[key][0][1].number, key[1], key[0], key[2]))
    return [_figures(*key, groups[key]) for key in in_order]


def hardest(parts: Sequence[PartFigures]) -> list[PartFigures]:
    hard = [each for each in parts if each.difficulty is not None and each.difficulty < _HARD]
    return sorted(hard, key=lambda each: each.difficulty or 0)


def mistakes(built: BuiltQuiz, parts: Sequence[PartFigures]) -> list[Made]:
    """The named mistakes that were made, the commonest first."""
    made = [
        Made(name, advice_on(built, part.exercise, part.part, name), part, count)
        for part in parts
        for name, count in Counter(
            a.mark.mistake for _, a in part.answers if a.mark.mistake
        ).items()
    ]
    return sorted(made, key=lambda each: -each.count)


def _figures(label: str, exercise: str, part: str, answers: list[Answered]) -> PartFigures:
    shares = [share for _, answer in answers if (share := _share(answer)) is not None]
    statuses = Counter(answer.mark.status for _, answer in answers)
    difficulty = fmean(shares) if shares else None
    return PartFigures(
        label, exercise, part, answers, statuses, difficulty, _discrimination(answers)
    )


def _share(answer: PartResult) -> float | None:
    """The share that the answer itself earned: credit for all must not hide that it was hard."""
    is_from_paper = answer.mark.status is Status.BLANK and answer.adjustment.startswith(_OVERRIDDEN)
    if is_from_paper and answer.points:
        return (answer.score or 0) / answer.points
    return answer.mark.credit


def _discrimination(answers: list[Answered]) -> float | None:
    own, rest = [], []
    for student, answer in answers:
        share, others = _share(answer), student.points - answer.points
        if share is not None and student.score is not None and others > 0:
            own.append(round(share, 3))  # stored scores are rounded, which is no spread
            rest.append(round((student.score - (answer.score or 0)) / others, 3))
    if len(own) < _FEWEST_TO_CORRELATE or len(set(own)) < 2 or len(set(rest)) < 2:
        return None
    return correlation(own, rest)


def advice_on(built: BuiltQuiz, exercise: str, part: str, name: str) -> str:
    """The author's advice on a named mistake, as Markdown."""
    try:
        known = built.loader.find(exercise).mistakes.get(part, [])
    except InputError:
        return ""
    return next((each.advice for each in known if each.name == name), "")
