"""What `setup.sh` ends with: does the quiz open here, and can its code be confined?"""

import sys
from pathlib import Path

from exercises.errors import InputError
from grader.built_quiz import BuiltQuiz


def main(folder: Path) -> None:
    built = BuiltQuiz(folder)
    names = {each.exercise for e in built.key.students for each in e.sheet.problems}
    exercises = [built.loader.find(name) for name in names]
    if any(exercise.is_code for exercise in exercises):
        from grader.marking.sandbox.process import Confinement, NotRun
        from grader.marking.sandbox.runner import Runner

        try:
            with Runner(Confinement.chosen()) as runner:
                runner.run({"trial.py": "def trial(): pass"}, {"trial": "[[]]"})
        except NotRun as error:
            # An image may be built with fewer rights than it later runs with.
            print(f"Warning: {error}", file=sys.stderr)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except InputError as error:
        sys.exit(f"Error: {error}")
