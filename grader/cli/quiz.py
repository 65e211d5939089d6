"""Commands that issue sheets: build and reissue."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from exercises.errors import InputError
from grader.cli.options import FOLDER, assignments, built_folder
from grader.cli.output import counted, say

if TYPE_CHECKING:
    from grader.services.build import Built

MAX_VARIANTS = 100_000


def _formats(_: click.Context, __: click.Parameter, text: str) -> list[str]:
    formats = list(dict.fromkeys(text.lower().replace("markdown", "md").replace(",", " ").split()))
    if not formats or not set(formats) <= {"html", "md"}:
        raise click.BadParameter("write html, md or html,md.")
    return formats


@click.command()
@click.argument("quiz", metavar="QUIZ.toml|COURSE.toml", type=click.Path(path_type=Path))
@click.option(
    "--roster", type=click.Path(path_type=Path), help="A table, or a course tool's export."
)
@click.option(
    "--variants", type=click.IntRange(1, MAX_VARIANTS), help="So many anonymous students."
)
@click.option("-o", "--output", required=True, type=FOLDER, help="The folder to build into.")
@click.option("--format", "formats", default="html,md", show_default=True, callback=_formats)
@click.option("--base-url", metavar="URL", help="What the links in links.csv start with.")
@click.option("--mail-domain", default="", help="Makes addresses of logins: example.edu.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=assignments,
    metavar="FIELD=HEADER",
    help="Name the roster's id, name, first, last, email, section or extra_time column.",
)
@click.option("--reissue", is_flag=True, help="Allow changes that give students new sheets.")
def build(
    quiz: Path,
    roster: Path | None,
    variants: int | None,
    output: Path,
    formats: list[str],
    base_url: str | None,
    mail_domain: str,
    columns: dict[str, str],
    reissue: bool,
) -> None:
    """Make every student's sheet and solution, and the key, for a quiz or a whole course.

    Run it again to add students or quizzes, or to change points, marking rules or wording.
    """
    from exercises.students import Roster, Student
    from grader.intake.course_file import is_course_file, read_course
    from grader.lms import read_roster
    from grader.services.build import build as build_alone
    from grader.services.term_build import build_term

    if roster and variants:
        raise click.UsageError("Give --roster or --variants, not both.")
    course = read_course(quiz) if is_course_file(quiz) else None
    students = None
    if variants:
        students = Roster([Student(str(number)) for number in range(1, variants + 1)])
    elif path := roster or (course.roster if course else None):
        students = read_roster(path, columns=columns, mail_domain=mail_domain)

    if not course:
        built = build_alone(
            quiz, students, output, formats=formats, base_url=base_url, reissue=reissue
        )
        _tell([built], built.warnings, [e.student.id for e in built.key.students if e.dropped])
        say(f"Give each student their folder in {output / 'handouts'}. Keep the rest to yourself.")
        return
    if not students and course.needs_roster:
        raise InputError(f'{quiz} names no roster. Add roster = "roster.csv" at its top.')
    term = build_term(course, students, output, formats=formats, base_url=base_url, reissue=reissue)
    _tell(term.quizzes, term.warnings, [e.student.id for e in term.course.students if e.dropped])
    say(f"Each student's one link is in {output / 'links.csv'}. Next: linquiz serve {output}")


def _tell(quizzes: list["Built"], warnings: list[str], dropped: list[str]) -> None:
    for warning in warnings:
        say(warning, err=True)
    if dropped:
        say(f"Not on this roster, but kept on record: {', '.join(dropped)}", err=True)
    for built in quizzes:
        enrolled = counted(len(built.key.enrolled), "student")
        say(f"{built.key.quiz.title}: {enrolled}, {counted(built.dealt, 'new sheet')}.")


@click.command()
@built_folder
@click.argument("student")
def reissue(folder: Path, student: str) -> None:
    """Give one student a new sheet. The old one stays on record."""
    from grader.services.build import reissue_sheet

    enrolment, warnings = reissue_sheet(folder, student)
    for warning in warnings:
        say(warning, err=True)
    handout = folder / "handouts" / enrolment.folder
    say(f"{enrolment.student.id} now has sheet {enrolment.sheet.code}, in {handout}")
