"""Problems outside any quiz, set out for `show`, `list` and `practice`."""

import inspect
import json
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from shutil import get_terminal_size
from string import ascii_uppercase

from exercises.answers.kind import Rules
from exercises.catalogue import BANK, TOPICS, bank, find
from exercises.data_files import files_of
from exercises.exercise import Exercise, as_author_error
from exercises.files import write_atomically
from exercises.quiz.issuing import standalone_problem
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.problem import Problem
from grader.views.sheets import asked, rounding_rule, solved
from templates import markup, terminal
from templates.pages import Pages
from templates.views import PartView, ProblemView, SheetView


def shown(quiz: Quiz, problems: Sequence[Problem], form: str, with_solution: bool) -> str:
    """The problems as text, md, html or json."""
    if form == "json":
        return "[\n" + ",\n".join(json.dumps(_as_data(problem)) for problem in problems) + "\n]"
    views = tuple(map(solved if with_solution else asked, problems))
    if form == "text":
        return "\n\n".join(in_terminal("\n\n".join(_paragraphs(view))) for view in views)
    sheet = sheet_of(quiz, views)
    page = Pages().solution(sheet, form) if with_solution else Pages().sheet(sheet, form)
    return markup.portable(page, embed=True)[0] if form == "md" else page


def sheet_of(quiz: Quiz, views: tuple[ProblemView, ...]) -> SheetView:
    """A sheet of these problems that belongs to no student."""
    rounding = rounding_rule(Rules(quiz.digits, quiz.exact))
    return SheetView(quiz.id, quiz.title, "", "", "", rounding, views, quiz.instructions)


def save_files(problems: Sequence[Problem], folder: Path | None) -> list[str]:
    """Write the problems' data files in the folder, if there is one. Returns what to tell."""
    lines = []
    for problem in problems:
        with as_author_error(problem.exercise.path):
            files = files_of(problem.exercise)
        for name, text in files.items():
            if folder is None:
                return ["To save the data, add --files FOLDER."]
            write_atomically(folder / name, text)
            lines.append(f"The data is in {folder / name}")
    return lines


def in_terminal(markdown: str) -> str:
    return terminal.text(markdown, min(get_terminal_size().columns, 100))


def part_paragraphs(part: PartView) -> Iterator[str]:
    yield f"({part.label}) {part.question}"
    for letter, option in zip(ascii_uppercase, part.options, strict=False):
        yield f"{letter}: {option}"


def summary(exercise: Exercise | type[Exercise]) -> str:
    return inspect.cleandoc(exercise.__doc__ or exercise.name).split("\n")[0]


def listing(words: Sequence[str]) -> str:
    """The bank's exercises that match all the words, by topic, each with its summary."""
    found = [name for name in bank() if _matches(name, words)]
    if not found:
        return f'No exercise matches "{" ".join(words)}". `linquiz list` shows them all.'
    lines = []
    for topic, names in groupby(found, bank().get):
        lines += ["", str(topic), *(f"  {name:<23} {summary(find(name))}" for name in names)]
    return "\n".join(lines[1:])


def _matches(name: str, words: Sequence[str]) -> bool:
    """Whether every word is in the exercise's name, topic or description, in any letter case."""
    topic = bank()[name]
    text = f"{name} {topic} {TOPICS[topic]} {find(name).__doc__}".casefold()
    return all(word in text for word in " ".join(words).casefold().split())


def catalogue() -> str:
    """The manual's page on the bank."""
    sections = [
        "# The exercise bank",
        "`linquiz list --markdown` prints this page. Each option's default is in bold. "
        '"Assumes" names the earlier exercises whose ideas one needs. '
        "`linquiz show NAME --seed 1 --solution` shows a sample with its working.",
    ]
    for topic, names in groupby(bank(), bank().__getitem__):
        sections.append(f"## {TOPICS[topic]}")
        for name in names:
            sections.extend(_entry(name))
    return markup.portable("\n\n".join(sections))[0]


@cache
def assumes() -> dict[str, list[str]]:
    """The earlier exercises whose ideas each exercise needs, by its name."""
    return tomllib.loads((BANK / "assumes.toml").read_text("utf-8"))


def _entry(name: str) -> Iterator[str]:
    exercise, problem = find(name), standalone_problem(Spec([name]), seed=1)
    yield f"### {name}"
    yield inspect.cleandoc(exercise.__doc__ or "")
    facts = []
    if earlier := assumes()[name]:
        facts.append("- Assumes: " + ", ".join(f"[{each}](#{each})" for each in earlier))
    if exercise.givens:
        sample = problem.exercise.to_data()
        givens = (
            f"`{n} = {json.dumps(sample[n])}`" if n in sample else f"`{n}`" for n in exercise.givens
        )
        facts.append(f"- Givens, as in the sample: {', '.join(givens)}")
    for option, setting in exercise.options.items():
        values = (
            f"**{json.dumps(value)}**" if value == setting.default else json.dumps(value)
            for value in setting.values
        )
        facts.append(f"- Option `{option}`: {', '.join(values)}")
    for part_name, part in exercise.parts.items():
        mistakes = ", ".join(f"`{mistake.name}`" for mistake in exercise.mistakes[part_name])
        kind = part.kind_for(problem.exercise).spec
        worth = "" if part.points == 1 else f", worth {part.points:g}"
        facts.append(
            f"- Part `{part_name}` ({kind}){worth}" + (mistakes and f", with mistakes {mistakes}")
        )
    yield "\n".join(facts)
    for paragraph in _paragraphs(asked(problem)):
        yield "\n".join(line for line in paragraph.split("\n") if not line.startswith("!["))


def _paragraphs(view: ProblemView) -> Iterator[str]:
    yield f"**Problem {view.number}**"
    yield view.question
    for part in view.parts:
        if part.question or part.options:
            yield from part_paragraphs(part)
    if view.solution:
        yield from ("**Solution**", view.solution)
    for part in view.parts:
        if part.answer:
            yield f"Answer to {part.label}: {part.answer}"


def _as_data(problem: Problem) -> dict[str, object]:
    answers = problem.model_answers()
    parts = [
        {"name": name, "kind": problem.typed_kind(name).name, "answer": answers.get(label, "")}
        | ({"options": [o.text for o in problem.issued.options]} if problem.options else {})
        for name, label in problem.labels.items()
    ]
    return {
        "exercise": problem.issued.exercise,
        "given": problem.exercise.to_data(),
        "parts": parts,
    }
