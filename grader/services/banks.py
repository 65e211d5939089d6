"""quiz → a question bank, for giving it inside a course tool with no server of one's own."""

from functools import partial
from pathlib import Path

from exercises.errors import InputError
from exercises.files import write_atomically
from exercises.quiz.file import read_quiz
from exercises.quiz.key import Key
from exercises.quiz.problem import ExerciseLoader, Problems
from exercises.quiz.revising import empty_key, enrol, order_for, revise
from exercises.students import Roster, Student
from grader.built_quiz import require_spare
from grader.exports.banks import canvas, moodle
from grader.exports.banks.questions import Abilities, Pool, pool_of
from grader.parallel import parallel_map
from grader.services.build import deal

_TOOLS = {"moodle": moodle, "canvas": canvas}
_VARIANTS_A_WORKER = 40


def export_bank(tool: str, quiz_path: Path, variants: int, output: Path) -> list[str]:
    """Write a pool of variants for each problem. Returns what to tell the instructor."""
    require_spare(output)
    if output.is_dir() or output.suffix.lower() == ".toml":
        raise InputError(f"{output} is not a file to write. Name one such as bank.xml or quiz.zip.")
    file, writer = read_quiz(quiz_path), _TOOLS[tool]
    key = empty_key(file.quiz)
    revise(key, file.quiz, file.specs, file.loader)
    enrol(key, Roster([Student(str(number)) for number in range(variants)]))
    deal(key, file.loader, [order for each in key.students if (order := order_for(key, each))])

    work, numbers = (
        partial(_pool, key, file.loader, writer.ABILITIES),
        range(1, len(file.specs) + 1),
    )
    pools = list(parallel_map(work, numbers, share=max(1, _VARIANTS_A_WORKER // variants)))
    for pool in pools:
        writer.fit(pool)
    notes = [f"Problem {note}" for pool in pools for note in pool.notes]
    if not (pools := [pool for pool in pools if pool.questions]):
        raise InputError(f"{quiz_path} has nothing that the tool can ask. {' '.join(notes)}")
    write_atomically(output, writer.bank(key.quiz, pools), private=True)
    points = ", ".join(f"{pool.points:g}" for pool in pools)
    return [
        *notes,
        f"Wrote {output}. It holds the answers, so keep it to yourself.",
        f"{writer.NEXT_STEP}: {points}.",
    ]


def _pool(key: Key, loader: ExerciseLoader, abilities: Abilities, number: int) -> Pool:
    """The pool for one problem. One that is the same for everyone has a single variant."""
    problems = Problems(key, loader)
    variants = [problems.one(each.sheet, number) for each in key.students]
    different = {(each.issued.exercise, bytes(each.issued.given)): each for each in variants}
    return pool_of(list(different.values()), abilities, key.quiz.seed)
