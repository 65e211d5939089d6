"""What one run of `grade` found."""

from dataclasses import dataclass

from grader.built_quiz import BuiltQuiz
from grader.intake.items import Receipt
from grader.marking.changes import Change
from grader.marking.results import Results


@dataclass(frozen=True)
class Grading:
    built: BuiltQuiz
    results: Results
    receipts: list[Receipt]
    changes: list[Change]
    faults: list[str]  # in the table of extensions
    notices: list[str]  # on a table of marks, the import file, and extensions of no use
    code: dict[str, bytes]  # the files that count, where one student is graded
    is_trial: bool  # the files were the quiz's own model answers, so nothing was written
