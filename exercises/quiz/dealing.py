"""Dealing sheets, so that no problem and no matrix is dealt twice while there are enough."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from hashlib import sha256
from random import Random
from typing import TypeAlias

import msgspec
from msgspec.structs import replace

from exercises.quiz.issuing import issue
from exercises.quiz.key import Enrolment, Issued, Key, Sheet
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.overlap import shared_givens
from exercises.quiz.problem import ExerciseLoader

_MOST_DRAWS = 3000  # for one problem, before the least important aim is given up
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is mistaken for another

_Identity: TypeAlias = tuple[str, bytes]


class _Aim(IntEnum):
    """What a drawn problem should be, from the least important to the most."""

    NEW_GIVENS = auto()  # vectors too, which soon run out
    NEW_MATRICES = auto()
    NEW_PROBLEM = auto()
    NEW_PROBLEM_AT_PLACE = auto()
    MATRICES_NEW_TO_STUDENT = auto()
    PROBLEM_NEW_TO_STUDENT = auto()


# How many draws in a row may miss an aim before it is given up, for the rest of the class.
_PATIENCE = dict.fromkeys(_Aim, 1500) | {_Aim.NEW_GIVENS: 6, _Aim.NEW_MATRICES: 60}


@dataclass
class _Dealt:
    """What a class or a student has had."""

    problems: set[_Identity] = field(default_factory=set)
    givens: set[bytes] = field(default_factory=set)

    def add(self, issued: Issued) -> None:
        self.problems.add(_identity(issued))
        self.givens |= shared_givens(issued)


@dataclass(frozen=True)
class Order:
    """A request for one student's next sheet."""

    student: str
    generation: int  # how many sheets they have had
    kept: dict[int, Issued]  # from their last sheet, by place


@dataclass(frozen=True)
class Deck:
    """A student's draws, which depend on the seed and their id alone."""

    quiz: Quiz
    specs: list[tuple[int, Spec]]
    loader: ExerciseLoader
    _shared: dict[int, Issued] = field(default_factory=dict)

    def first_draws(self, order: Order) -> list[Issued]:
        """A problem for each place on the sheet, with no regard to other students."""
        places = range(len(self.specs))
        return [order.kept.get(place) or self.draw(order, place, 0) for place in places]

    def draw(self, order: Order, place: int, attempt: int) -> Issued:
        """One candidate for a place on the student's sheet."""
        index, spec = self.specs[place]
        stem = f"{self.quiz.seed}/{self.quiz.id}/{place}"
        rng = Random(f"{stem}/{order.generation}/{attempt}/{order.student}")
        if spec.is_drawn:
            return issue(index, spec, self.quiz, self.loader, rng)
        # One set of options for all, or classmates would find the right one in common.
        if place not in self._shared:
            self._shared[place] = issue(index, spec, self.quiz, self.loader, Random(stem))
        shared = self._shared[place]
        return replace(shared, options=tuple(rng.sample(shared.options, len(shared.options))))


class Dealer:
    """Deals sheets, drawing again where a problem has something that was already dealt."""

    def __init__(self, key: Key, loader: ExerciseLoader) -> None:
        self.deck = Deck(key.quiz, [(index, key.specs[index]) for index in key.current], loader)
        self._dealt = _Dealt()
        self._dealt_at: defaultdict[int, set[_Identity]] = defaultdict(set)
        self._aims = [list(_Aim) for _ in key.current]  # by place: those not yet given up
        self._codes: set[str] = set()
        self._points: dict[int, tuple[float, ...]] = {}  # by spec, as it was first issued
        for enrolment in key.students:
            for sheet in enrolment.sheets:
                self._codes.add(sheet.code)
                for place, issued in enumerate(sheet.problems):
                    self._note(place, issued)

    @property
    def repeated(self) -> list[int]:
        """The numbers of the problems whose exercise has run out of different problems."""
        return [n for n, aims in enumerate(self._aims, 1) if _Aim.NEW_PROBLEM not in aims]

    def deal(self, enrolment: Enrolment, order: Order, draws: Sequence[Issued]) -> None:
        """Add a sheet to the enrolment, from the student's first draws."""
        own, problems = _Dealt(), list(draws)
        for sheet in enrolment.sheets:
            for issued in sheet.problems:
                own.add(issued)
        free = [
            spec.is_drawn and place not in order.kept and bytes(draws[place].given) != b"{}"
            for place, (_, spec) in enumerate(self.deck.specs)
        ]
        for place in sorted(range(len(draws)), key=free.__getitem__):  # the fixed ones first
            if free[place]:
                problems[place] = self._unlike_others(order, place, draws[place], own)
            own.add(problems[place])
            self._note(place, problems[place])
            # A later release may weigh the parts otherwise, but a class has one total.
            problems[place] = replace(problems[place], points=self._points[problems[place].spec])
        enrolment.sheets.append(Sheet(self._sheet_code(order, problems), tuple(problems)))

    def _unlike_others(self, order: Order, place: int, issued: Issued, own: _Dealt) -> Issued:
        """The first draw that meets the place's aims. An aim that is out of reach is given up."""
        aims, attempt = self._aims[place], 0
        misses: dict[_Aim, int] = {}  # in a row
        while missed := self._missed(aims, place, issued, own):
            attempt += 1
            misses = {aim: misses.get(aim, 0) + 1 for aim in missed}
            in_conflict = attempt % _MOST_DRAWS == 0  # each aim can be met, but not all at once
            aims[:] = [aim for aim in aims[in_conflict:] if misses.get(aim, 0) < _PATIENCE[aim]]
            issued = self.deck.draw(order, place, attempt)
        return issued

    def _missed(self, aims: list[_Aim], place: int, issued: Issued, own: _Dealt) -> list[_Aim]:
        identity, givens = _identity(issued), shared_givens(issued)
        matrices = [each for each in givens if each.startswith(b"[[")]
        met = {
            _Aim.NEW_GIVENS: self._dealt.givens.isdisjoint(givens),
            _Aim.NEW_MATRICES: self._dealt.givens.isdisjoint(matrices),
            _Aim.NEW_PROBLEM: identity not in self._dealt.problems,
            _Aim.NEW_PROBLEM_AT_PLACE: identity not in self._dealt_at[place],
            _Aim.MATRICES_NEW_TO_STUDENT: own.givens.isdisjoint(matrices),
            _Aim.PROBLEM_NEW_TO_STUDENT: identity not in own.problems,
        }
        return [aim for aim in aims if not met[aim]]

    def _note(self, place: int, issued: Issued) -> None:
        self._dealt.add(issued)
        self._points.setdefault(issued.spec, issued.points)
        self._dealt_at[place].add(_identity(issued))

    def _sheet_code(self, order: Order, problems: list[Issued]) -> str:
        """Five characters that name the sheet, and no other."""
        digest = msgspec.json.encode([self.deck.quiz.seed, order.student, problems])
        while True:
            digest = sha256(digest).digest()
            code = "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in digest[:5])
            if code not in self._codes:
                self._codes.add(code)
                return code


def _identity(issued: Issued) -> _Identity:
    return issued.exercise, bytes(issued.given)
