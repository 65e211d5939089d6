"""Reading a problem that is written with formulas, from a quiz file or from a file of its own."""

import dataclasses
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from exercises.errors import PlacedError, suggest
from exercises.formulas.definition import Definition, MistakeDefinition, PartDefinition, Source
from exercises.formulas.trial import tried
from exercises.quiz.markdown import NO_FORMULAS, NO_LET, markdown
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.places import Place
from exercises.quiz.toml import as_text, read_toml, with_plain_keys

MAX_PARTS = 26
MAX_NAMES = 100  # in `let`, and of mistakes on one part
_OF_A_PART = ("kind", "value", "answer", "accept", "mistakes", "uses_givens")
_OF_A_PROBLEM = ("let", "where", "prompt", "solution", "part")
KEYS = (*_OF_A_PROBLEM, *_OF_A_PART)
_PART_HEADER = re.compile(r"(?im)^[ \t]*\[\[\s*(?:problem\s*\.\s*)?part\s*\]\]")


def has_formulas(entry: dict[str, Any]) -> bool:
    """Whether a problem's table has a key that one which is simply written out does not."""
    return any(key in entry and key not in Spec.__struct_fields__ for key in KEYS)


def is_problem_file(name: str) -> bool:
    """Whether an exercise's name is the path of a problem in a file of its own."""
    return name.lower().endswith(".toml")


def read_problem_file(path: Path) -> Definition:
    """The definition in a file of its own, which may start with [[problem]], as in a quiz."""
    table, text = read_toml(path)
    entry, place = with_plain_keys(table, str(path)), Place(path, text, (0, len(text)))
    if list(entry) == ["problem"] and len(entries := _Table(entry, place).tables("problem")) == 1:
        entry = with_plain_keys(entries[0], str(path))
    _Table(entry, place).allow(KEYS, "Set it in the quiz, beside `exercise`.")
    return read_definition(entry, place, path.name)


def read_definition(entry: dict[str, Any], place: Place, name: str) -> Definition:
    """The definition in a problem's table, tried out. The table's other keys are left alone."""
    problem = _Table(entry, place)
    if "choices" in entry:
        raise problem.error("choices", 'formulas take no `choices`. Set style = "choice" instead.')
    if not isinstance(let := entry.get("let", {}), dict) or len(let) > MAX_NAMES:
        example = 'let = { A = "random_matrix(2, 2)" }'
        raise problem.error("let", f"`let` is a table of up to {MAX_NAMES} names, as in {example}.")
    unfilled = "" if let else NO_LET
    where = entry.get("where", [])
    conditions = where if isinstance(where, list) else [where]
    if not (prompt := problem.markdown("prompt", unfilled)).text:
        raise problem.error("prompt", "it needs a `prompt`, above any [[problem.part]].")
    definition = Definition(
        name,
        prompt,
        problem.markdown("solution", unfilled),
        tuple(_parts(problem, unfilled)),
        tuple((key, problem.source(key, value)) for key, value in let.items()),
        tuple(problem.source("where", each) for each in conditions),
    )
    return tried(definition)


def _parts(problem: "_Table", unfilled: str) -> Iterator[PartDefinition]:
    if "part" not in problem.entry:
        yield _part(problem, "answer", problem.source("prompt", ""), unfilled)
        return
    for key in filter(problem.entry.__contains__, _OF_A_PART):
        raise problem.error(key, f"`{key}` belongs to a part. Move it below a [[problem.part]].")
    entries = problem.tables("part")
    if not 0 < len(entries) <= MAX_PARTS:
        raise problem.error("part", f"a problem has from 1 to {MAX_PARTS} parts.")
    for index, entry in enumerate(entries):
        part = _Table(with_plain_keys(entry, "in this part"), _place_of_part(problem.place, index))
        part.allow(("name", "prompt", *_OF_A_PART), "Move it above the first [[problem.part]].")
        prompt = part.markdown("prompt", unfilled)
        if len(entries) > 1 and not prompt.text:
            raise part.error("prompt", "this part asks nothing. Give it a `prompt`.")
        name = str(part.entry.get("name", f"part-{index + 1}" if len(entries) > 1 else "answer"))
        yield _part(part, name, prompt, unfilled)


def _part(part: "_Table", name: str, prompt: Source, unfilled: str) -> PartDefinition:
    if "kind" not in part.entry:
        raise part.error("value", 'it needs a `kind`, as in kind = "number".')
    word, _, detail = str(part.entry["kind"]).strip().partition(" ")
    kind = part.source("kind", f"{word.lower()} {detail}".strip())
    value, answer, accept = (
        part.source(key, part.entry[key]) if key in part.entry else None
        for key in ("value", "answer", "accept")
    )
    if answer and (value or not unfilled):
        raise part.error("answer", "`answer` is never worked out. Give only `value`, a formula.")
    if kind.text == "text" and (value or answer or accept):
        raise part.error("kind", 'staff mark kind = "text". Put what is right in `solution`.')
    if kind.text != "text" and not (value or answer):
        cure = "one right answer, for the solution" if accept else "a formula for the answer"
        raise part.error("kind", f"it needs a `value`: {cure}.")
    if not isinstance(uses_givens := part.entry.get("uses_givens", False), bool):
        raise part.error("uses_givens", "`uses_givens` is true or false, with no quotes.")
    mistakes = tuple(_mistakes(part))
    return PartDefinition(name, kind, prompt, value, answer, accept, mistakes, uses_givens)


def _mistakes(part: "_Table") -> Iterator[MistakeDefinition]:
    names: set[str] = set()
    for entry in part.tables("mistakes"):
        mistake = _Table(with_plain_keys(entry, "in this mistake"), part.place)
        mistake.allow(keys := ("name", "value", "advice"), "Remove it.")
        name = str(mistake.entry.get("name"))
        if len(mistake.entry) < len(keys) or name in names or len(names) == MAX_NAMES:
            message = (
                f"each of up to {MAX_NAMES} mistakes has its own `name`, a `value` and `advice`."
            )
            raise part.error("mistakes", message)
        names.add(name)
        advice = mistake.markdown("advice", NO_FORMULAS).text
        yield MistakeDefinition(name, mistake.source("value", mistake.entry["value"]), advice)


def _place_of_part(place: Place, index: int) -> Place:
    """The stretch under a part's header, or the whole problem's if its parts are inline."""
    starts = [each.start() for each in _PART_HEADER.finditer(place.text, *place.span)]
    ends = [*starts[1:], place.span[1]]
    return (
        dataclasses.replace(place, span=(starts[index], ends[index])) if starts[index:] else place
    )


@dataclasses.dataclass(frozen=True)
class _Table:
    """A table of the file, which knows the lines of its values."""

    entry: dict[str, Any]
    place: Place

    def source(self, key: str, value: Any) -> Source:
        """The value as text, with the line where that starts."""
        text, (start, end) = as_text(value), self.place.span
        spelled = rf"""(?i:(?<![\w-]){re.escape(key)})["']?[ \t]*=[\s\['"]*"""
        first_line = re.escape(text.lstrip("[\"' ").partition("\n")[0][:40])
        patterns = (f"{spelled}({first_line})", f"""["']({first_line})["']""", f"(){spelled}")
        found = (re.compile(each).search(self.place.text, start, end) for each in patterns)
        offset = next((each.start(1) for each in found if each), start)
        return Source(text, self.place.path.name, self.place.text.count("\n", 0, offset) + 1)

    def error(self, key: str, message: str) -> PlacedError:
        """An error at the key's line, or else at the table's."""
        return self.source(key, self.entry.get(key, "\0")).error(message)

    def markdown(self, key: str, unfilled: str) -> Source:
        """The key's text, with its pictures in it."""
        if not isinstance(text := self.entry.get(key, ""), str):
            raise self.error(key, f"`{key}` is text. Put it in single quotes.")
        found = self.source(key, text)
        return Source(markdown(text, self.place, unfilled), found.file, found.line)

    def tables(self, key: str) -> list[dict[str, Any]]:
        """The key's list of tables. One table is a list of one."""
        value = self.entry.get(key, [])
        tables = value if isinstance(value, list) else [value]
        if not all(isinstance(each, dict) for each in tables):
            raise self.error(key, f"`{key}` is a list of tables, as in {key} = [{{ name = … }}].")
        return tables

    def allow(self, keys: tuple[str, ...], misplaced: str) -> None:
        """Refuse any other key. `misplaced` is the cure for one that a quiz or a problem has."""
        elsewhere = (*KEYS, *Spec.__struct_fields__, *Quiz.__struct_fields__, "count", "problem")
        for key in self.entry:
            if key not in keys:
                cure = misplaced if key in elsewhere else suggest(key, keys)
                raise self.error(key, f'"{key}" is not a key that it can have. {cure}')
