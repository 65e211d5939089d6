"""Commands that issue sheets: build and reissue."""

from pathlib import Path

import click

from grader.cli.options import FOLDER, assignments, built_folder
from grader.cli.output import counted, say

MAX_VARIANTS = 100_000


def _formats(_: click.Context, __: click.Parameter, text: str) -> list[str]:
    formats = list(dict.fromkeys(text.lower().replace("markdown", "md").replace(",", " ").split()))
    if not formats or not set(formats) <= {"html", "md"}:
        raise click.BadParameter("write html, md or html,md.")
    return formats


@click.command()
@click.argument("quiz", metavar="QUIZ.toml", type=click.Path(path_type=Path))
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
    help="Name the roster's id, name, first, last or email column.",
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
    """Make every student's sheet and solution, and the key.

    Run it again to add students, or to change points, marking rules or wording.
    """
    from exercises.students import Roster, Student
    from grader.lms import read_roster
    from grader.services import build as job

    if roster and variants:
        raise click.UsageError("Give --roster or --variants, not both.")
    students = None
    if roster:
        students = read_roster(roster, columns=columns, mail_domain=mail_domain)
    elif variants:
        students = Roster([Student(str(number)) for number in range(1, variants + 1)])
    built = job.build(quiz, students, output, formats=formats, base_url=base_url, reissue=reissue)

    for warning in built.warnings:
        say(warning, err=True)
    dropped = [each.student.id for each in built.key.students if each.dropped]
    if dropped:
        say(f"Not on this roster, but kept on record: {', '.join(dropped)}", err=True)
    enrolled = counted(len(built.key.students) - len(dropped), "student")
    say(f"{built.key.quiz.title}: {enrolled}, {counted(built.dealt, 'new sheet')}.")
    say(f"Give each student their folder in {output / 'handouts'}. Keep the rest to yourself.")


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
