"""One function that a student writes: its hidden inputs, their results, and its mistakes."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from types import GeneratorType
from typing import Any, NoReturn, cast
from zlib import crc32

import numpy as np

from exercises.answers.kind import Kind
from exercises.answers.unreadable import Unreadable
from exercises.caching import cached_property
from exercises.code.examples import Case, Example, call_text
from exercises.code.outputs import Returns, is_finite, spec_of
from exercises.parts import Mistake, Part

Rng = np.random.RandomState  # the one whose numbers numpy promises never to change
Inputs = Iterator[tuple[Any, ...]]


class Code(Kind):
    """The kind of a code part. Its answer is a file, so all typed text is refused."""

    name = "code"

    @property
    def hint(self) -> str:
        return "Write this function in the starter .py file, and hand in that file."

    def _untyped(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Unreadable("Code is handed in as a .py file or a notebook, and not typed here.")

    read = judge = coerce = truth = value = near_misses = _untyped


@dataclass(frozen=True, eq=False, kw_only=True)
class Function(Part[Any]):
    """A part of a code exercise: one function for the student to write."""

    model: Callable[..., Any]
    spec: str  # of what it returns
    inputs: Callable[[Rng], Iterable[Sequence[Any]]]
    shown: Sequence[Sequence[Any]]  # the arguments of the starter's examples
    mistakes: list[Mistake] = field(default_factory=list)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """Call the model, so that the author's functions can call one another."""
        return self.model(*arguments, **named)

    def mistake(self, advice: str, *, name: str = "") -> Callable[[Callable[..., Any]], Mistake]:
        """Name a wrong version. It takes the same arguments, and may yield several results."""
        named = super().mistake(advice, name=name)

        def declare(procedure: Callable[..., Any]) -> Mistake:
            self.mistakes.append(named(procedure))
            return self.mistakes[-1]

        return declare

    @cached_property
    def examples(self) -> list[Example]:
        """The calls that the starter shows."""
        return [Example(self.name, self.spec, self._case(each)) for each in self.shown]

    @cached_property
    def cases(self) -> list[Case]:
        """The examples and the hidden inputs, smallest first."""
        hidden = map(self._case, self.inputs(Rng(crc32(self.name.encode()))))
        cases = [*(example.case for example in self.examples), *hidden]
        return sorted(cases, key=lambda case: sum(map(np.size, case.arguments)))

    @cached_property
    def wrong_results(self) -> dict[Mistake, list[list[Any]]]:
        """For each mistake and case, the results that it may give: none where it does not apply."""
        return {m: [self._wrong(m, case) for case in self.cases] for m in self.mistakes}

    def _case(self, given: Sequence[Any]) -> Case:
        if not isinstance(given, tuple):
            raise TypeError(f"each input of {self.name} must be a tuple of arguments, like (x,)")
        arguments = tuple(map(_as_argument, given))
        expected = cast(Callable[..., Any], self.reference)(*deepcopy(arguments))
        if not is_finite(self.spec, expected):
            raise ValueError(f"{call_text(self.name, arguments)} is not finite real numbers")
        return Case(arguments, expected)

    def _wrong(self, mistake: Mistake, case: Case) -> list[Any]:
        try:
            with warnings.catch_warnings(action="ignore"):
                outcome = mistake.procedure(*deepcopy(case.arguments))
                results = list(outcome) if isinstance(outcome, GeneratorType) else [outcome]
        except (ArithmeticError, ValueError, IndexError):  # as it would for the student
            return []
        return [result for result in results if is_finite(self.spec, result)]


def _as_argument(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    return np.array(value) if isinstance(value, list) else value


def function(
    returns: Returns,
    *,
    inputs: Callable[[Rng], Iterable[Sequence[Any]]],
    examples: Sequence[Sequence[Any]],
    reference: Callable[..., Any] | None = None,
) -> Callable[[Callable[..., Any]], Function]:
    """Ask for this function. Its docstring goes in the starter, and its body in the solutions.

    returns: the kind of its result, `Rows` of a kind, or a tuple of those.
    inputs: yields the tuple of arguments for each hidden call. A list is passed as an array.
    examples: the same, for the calls that the starter shows.
    reference: what results are marked against, if not the function itself.
    """

    def declare(model: Callable[..., Any]) -> Function:
        name = model.__name__
        return Function(
            name,
            name,
            reference or model,
            Code(),
            model=model,
            spec=spec_of(returns),
            inputs=inputs,
            shown=examples,
        )

    return declare
