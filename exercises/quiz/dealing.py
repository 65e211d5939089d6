"""Dealing sheets, so that no two students have the same problem while there are enough."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from random import Random
from typing import TypeAlias

import msgspec
from msgspec.structs import replace

from exercises.quiz.issuing import issue
from exercises.quiz.key import Enrolment, Issued, Key, Sheet
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.problem import ExerciseLoader

_PATIENCE = 1500  # draws in a row that all repeat, before an exercise is taken to be used up
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is mistaken for another

_Identity: TypeAlias = tuple[str, bytes]


@dataclass(frozen=True)
class Order:
    """A sheet to be dealt."""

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
        places = range(len(self.specs))
        return [order.kept.get(place) or self.draw(order, place, 0) for place in places]

    def draw(self, order: Order, place: int, attempt: int) -> Issued:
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
    """Draws again where a student's problem is one that the key already has."""

    def __init__(self, key: Key, loader: ExerciseLoader) -> None:
        self.deck = Deck(key.quiz, [(index, key.specs[index]) for index in key.current], loader)
        self._everywhere: set[_Identity] = set()
        self._at: defaultdict[int, set[_Identity]] = defaultdict(set)
        self._given_up: defaultdict[int, int] = defaultdict(int)  # wishes, by place
        self._codes: set[str] = set()
        for enrolment in key.students:
            for sheet in enrolment.sheets:
                self._codes.add(sheet.code)
                for place, issued in enumerate(sheet.problems):
                    self._note(place, issued)

    @property
    def repeated(self) -> list[int]:
        """The numbers of the problems whose exercise has run out."""
        return sorted(place + 1 for place, wishes in self._given_up.items() if wishes)

    def deal(self, enrolment: Enrolment, order: Order, draws: Sequence[Issued]) -> None:
        own = {_identity(issued) for sheet in enrolment.sheets for issued in sheet.problems}
        problems = []
        for place, issued in enumerate(draws):
            drawn = self.deck.specs[place][1].is_drawn and _identity(issued)[1] != b"{}"
            if drawn and place not in order.kept:
                issued = self._unlike_others(order, place, issued, own)
            own.add(_identity(issued))
            self._note(place, issued)
            problems.append(issued)
        enrolment.sheets.append(Sheet(self._code(order, problems), tuple(problems)))

    def _unlike_others(
        self, order: Order, place: int, issued: Issued, own: set[_Identity]
    ) -> Issued:
        """New to the class; failing that, new at this number; failing that, new to the student."""
        wishes = [self._everywhere, self._at[place], own]
        attempt = 0
        for taken in wishes[self._given_up[place] :]:
            for _ in range(_PATIENCE):
                if (identity := _identity(issued)) not in taken and identity not in own:
                    return issued
                attempt += 1
                issued = self.deck.draw(order, place, attempt)
            self._given_up[place] += 1
        return issued

    def _note(self, place: int, issued: Issued) -> None:
        self._everywhere.add(identity := _identity(issued))
        self._at[place].add(identity)

    def _code(self, order: Order, problems: list[Issued]) -> str:
        digest = msgspec.json.encode([self.deck.quiz.seed, order.student, problems])
        while True:
            digest = sha256(digest).digest()
            code = "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in digest[:5])
            if code not in self._codes:
                self._codes.add(code)
                return code


def _identity(issued: Issued) -> _Identity:
    return issued.exercise, bytes(issued.given)
