"""Endless problems in the terminal, marked at once."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from exercises.catalogue import bank, find
from exercises.errors import InputError
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Spec
from exercises.quiz.problem import Problem
from grader.marking.mark import Mark, Status
from grader.marking.written import mark_problem
from grader.services.showing import in_terminal, part_paragraphs, save_files
from grader.views.sheets import asked, solved

_QUIT = ("q", "quit", "exit")
_VERDICTS = {
    Status.BLANK: "Skipped.",
    Status.UNREADABLE: "Not read.",
    Status.CORRECT: "Correct.",
    Status.FOLLOWS: "Follows.",
    Status.WRONG: "Not right.",
    Status.UNMARKED: "Not marked.",
}


class Practice:
    """`ask` shows a prompt and gives the line typed, or raises EOFError."""

    def __init__(self, say: Callable[[str], None], ask: Callable[[str], str]) -> None:
        self._say, self._ask = say, ask
        self._earned: Counter[str] = Counter()
        self._tried: Counter[str] = Counter()

    def run(self, names: Sequence[str], seed: int) -> None:
        exercises = list(dict.fromkeys(_exercises(names) if names else _written()))
        self._say("Type each answer and press Enter. An empty line skips a part, and q quits.")
        rng = Random(seed)
        try:
            for number in count(1):
                turn = (number - 1) % len(exercises)
                if turn == 0:
                    rng.shuffle(exercises)
                self._work(standalone_problem(Spec([exercises[turn]]), seed + number - 1, number))
        except (EOFError, KeyboardInterrupt):
            self._say("\nScore by topic" if self._tried else "")
            for topic, tried in self._tried.items():
                self._say(f"  {topic:<14} {self._earned[topic]} of {tried}")

    def _work(self, problem: Problem) -> None:
        view = asked(problem)
        topic = bank().get(problem.exercise.name, problem.exercise.name)
        self._say("\n" + in_terminal(f"**Problem {view.number}**\n\n{view.question}"))
        if view.files:
            self._say("\n".join(save_files([problem], Path(mkdtemp(prefix="linquiz-")))))
        answers: dict[str, str] = {}
        for name, part in zip(problem.labels, view.parts, strict=True):
            self._say("\n" + in_terminal("\n\n".join(part_paragraphs(part))))
            self._say(part.hint)
            for prompt in ("> ", "Try again > "):
                answers[part.label] = self._answer(prompt)
                mark = mark_problem(problem, answers)[name]
                self._tell(mark)
                if mark.status is not Status.UNREADABLE:
                    break
            self._tried[topic] += 1
            self._earned[topic] += bool(mark.credit)
        if self._line("\nEnter: next problem. s: worked solution. q: quit. > ").lower()[:1] == "s":
            worked = solved(problem)
            results = (f"Answer to {part.label}: {part.answer}" for part in worked.parts)
            self._say("\n" + in_terminal("\n\n".join([worked.solution, *results])))
            self._line("\nEnter: next problem. q: quit. > ")

    def _answer(self, prompt: str) -> str:
        """A pasted matrix goes on until its brackets close, or until an empty line."""
        text = line = self._line(prompt)
        while line and sum(map(text.count, "[({")) > sum(map(text.count, "])}")):
            line = self._line("… ")
            text += f"\n{line}"
        return text

    def _line(self, prompt: str) -> str:
        if (line := self._ask(prompt).strip()).lower() in _QUIT:
            raise EOFError
        return line

    def _tell(self, mark: Mark) -> None:
        read = f"Read as {mark.read_as}." if mark.read_as else ""
        self._say(" ".join(filter(None, [read, _VERDICTS[mark.status], mark.feedback])))
        if mark.advice:
            self._say(in_terminal(mark.advice))
        if mark.status is Status.UNMARKED:
            self._say(mark.rule)


def _written() -> list[str]:
    """The names of the bank's exercises that ask for no code."""
    return [name for name, topic in bank().items() if topic != "code"]


def _exercises(names: Sequence[str]) -> Iterator[str]:
    """A topic stands for its written exercises, unless an exercise has the same name."""
    for name in names:
        if name not in bank() and (topic := [each for each in _written() if bank()[each] == name]):
            yield from topic
        elif find(name).is_code:
            raise InputError(f"{name} asks for code, which `linquiz check` tries on examples.")
        else:
            yield name
