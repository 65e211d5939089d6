"""Bringing a key up to date with a quiz file and a roster, without disturbing what was issued."""

import re
import secrets
from difflib import SequenceMatcher

from msgspec.structs import replace

from exercises.drawing import pin, settle
from exercises.errors import InputError
from exercises.formulas.definition import Definition
from exercises.formulas.edits import keeps_givens
from exercises.pictures import without_pictures
from exercises.quiz.dealing import Order
from exercises.quiz.issuing import options_of
from exercises.quiz.key import Enrolment, Key
from exercises.quiz.model import Quiz, Spec
from exercises.quiz.problem import ExerciseLoader
from exercises.students import Directory, Roster, Student, folder_name, merged


def new_secret() -> str:
    """A random token for a link or a seed."""
    return secrets.token_hex(16)  # one letter case, since it also names a folder


def empty_key(quiz: Quiz) -> Key:
    """A key with no problems or students. It gets a random seed if the quiz has none."""
    quiz = replace(quiz, seed=quiz.seed or new_secret())
    return Key(quiz=quiz, secret=new_secret(), specs=[], current=[], students=[])


def revise(key: Key, quiz: Quiz, specs: list[Spec], loader: ExerciseLoader) -> list[str]:
    """Take in the quiz as it now stands. Returns the changes that issued sheets cannot follow."""
    reseeded = quiz.seed not in ("", key.quiz.seed)
    key.quiz = replace(quiz, seed=quiz.seed or key.quiz.seed)
    before = [key.specs[index] for index in key.current]
    changes = ["the seed has changed"] if reseeded else []
    if before and len(before) != len(specs):
        changes.append(f"the quiz had {len(before)} problems and now has {len(specs)}")
    current = []
    for place, spec in enumerate(specs):
        if place < len(before):
            if not _same_problem(before[place], spec, before, loader):
                changes.append(f"problem {place + 1} is now a different problem")
            elif not (reseeded and spec.is_drawn):
                key.specs[key.current[place]] = spec
                current.append(key.current[place])
                continue
        current.append(len(key.specs))
        key.specs.append(spec)
    key.current = current
    return changes


def enrol(key: Key, roster: Roster) -> None:
    """Add the roster's new students. Those who have left it keep their sheets and marks."""
    by_id = {enrolment.student.id: enrolment for enrolment in key.students}
    folders = {enrolment.folder for enrolment in key.students}
    present = {s.id: s for s in recognised([each.student for each in key.students], roster)}
    for id, student in present.items():
        if id in by_id:
            by_id[id].student = student
        else:
            by_id[id] = Enrolment(student, folder_name(id, folders), new_secret(), [])
            folders.add(by_id[id].folder)
    key.students = [by_id[id] for id in sorted(by_id, key=natural_order)]
    for enrolment in key.students:
        enrolment.dropped = enrolment.student.id not in present
    key.source = roster.source or key.source


def recognised(students: list[Student], roster: Roster) -> list[Student]:
    """The roster's students. Those who are among `students` keep the id that they have there."""
    directory, taken = Directory(students), {each.id for each in students}
    rows: dict[str, str] = {}  # the roster's id, by the one that is kept
    found = []
    for row in sorted(roster.students, key=lambda student: student.id):
        known = directory.recognise(row)
        if (student := known or row).id in rows or (not known and row.id in taken):
            raise InputError(
                f'the roster\'s "{row.id}" clashes with "{rows.get(student.id, row.id)}", who '
                "already has a sheet. Check their ids, numbers and addresses."
            )
        rows[student.id] = row.id
        found.append(merged(known, row) if known else row)
    return found


def order_for(key: Key, enrolment: Enrolment) -> Order | None:
    """The request for a student's next sheet, or None if theirs is up to date or they dropped."""
    problems = enrolment.sheet.problems if enrolment.sheets else ()
    if enrolment.dropped or [issued.spec for issued in problems] == key.current:
        return None
    pairs = enumerate(zip(problems, key.current, strict=False))
    kept = {place: issued for place, (issued, index) in pairs if issued.spec == index}
    return Order(enrolment.student.id, len(enrolment.sheets), kept)


def natural_order(text: str) -> list[str]:
    """A sort key that puts 2 before 10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold()), text]


def _same_problem(old: Spec, new: Spec, all_old: list[Spec], loader: ExerciseLoader) -> bool:
    if not (old.exercise or new.exercise):
        return _same_written(old, new, all_old)
    if (old.exercise, set(old.parts), old.style) != (new.exercise, set(new.parts), new.style):
        return False
    if not all(_same_definition(old, new, name, all_old) for name in new.definitions):
        return False
    try:
        return _meaning(old, loader) == _meaning(new, loader)
    except InputError:  # the exercise no longer takes what the old spec gave it
        return False


def _meaning(spec: Spec, loader: ExerciseLoader) -> list[object]:
    """A spec's options or givens as values, to compare however they were spelled."""
    meaning: list[object] = []
    for exercise in map(loader.of(spec).find, spec.exercise):
        options = settle(exercise, options_of(spec, exercise))
        if spec.given is None:
            meaning.append({n: options.get(n, s.default) for n, s in exercise.options.items()})
        else:
            problem = pin(exercise, spec.given, options)
            names = spec.given if spec.definitions else exercise.givens
            meaning.append({name: getattr(problem, name) for name in names})
    return meaning


def _same_definition(old: Spec, new: Spec, name: str, all_old: list[Spec]) -> bool:
    """Whether a problem with formulas is the old one, reworded or with its formulas corrected."""
    before, after = old.definitions[name], new.definitions[name]
    others = [_as_written(each) for spec in all_old for each in spec.definitions.values()]
    is_edit = _same_written(_as_written(before), _as_written(after), others)
    return is_edit and keeps_givens(before, after)


def _as_written(definition: Definition) -> Spec:
    """A definition's prompts and values, as those of one written-out problem."""
    prompts = [definition.prompt, *(each.prompt for each in definition.parts)]
    values = filter(None, (each.value or each.answer for each in definition.parts))
    return Spec(
        prompt=" ".join(each.text for each in prompts), answer=" ".join(v.text for v in values)
    )


def _same_written(old: Spec, new: Spec, all_old: list[Spec]) -> bool:
    """Whether a written-out problem is the old one, reworded or with its answer corrected."""
    moved_choice = any(
        choice in old.choices and old.choices[place : place + 1] != [choice]
        for place, choice in enumerate(new.choices)
    )
    if moved_choice or len(old.choices) != len(new.choices):
        return False
    if old.prompt == new.prompt:
        return True
    if any(new.prompt == other.prompt for other in all_old):
        return False
    before, after = without_pictures(old.prompt), without_pictures(new.prompt)
    reworded = (
        re.findall(r"\d+", before) == re.findall(r"\d+", after)
        and SequenceMatcher(None, before.split(), after.split()).ratio() > 0.6
    )
    return old.answer == new.answer or reworded
