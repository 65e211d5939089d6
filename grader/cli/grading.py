"""Commands that mark: grade and appeal."""

from itertools import chain
from pathlib import Path

import click

from grader.cli.options import FILE, built_folder, no_sandbox
from grader.cli.output import say


@click.command()
@built_folder
@click.argument("submissions", nargs=-1, metavar="[SUBMISSION]...", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print results.json.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing in DIR.")
@click.option("--student", metavar="ID", help="The files are this student's; mark only them.")
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Exit with 1 if a score is below this.",
)
@click.option("--junit", type=FILE, help="Write the marks as JUnit XML.")
@click.option("--gradescope", type=FILE, help="Write one student's results for Gradescope.")
@no_sandbox
def grade(
    folder: Path,
    submissions: tuple[Path, ...],
    as_json: bool,
    dry_run: bool,
    student: str | None,
    fail_under: float | None,
    junit: Path | None,
    gradescope: Path | None,
    no_sandbox: bool,
) -> None:
    """Record SUBMISSIONs (files, folders or zips), and mark everything on record."""
    import msgspec

    from exercises.files import write_atomically
    from grader.autograder import actions
    from grader.autograder.gradescope import results_of, sole_student
    from grader.autograder.junit import junit_xml
    from grader.built_quiz import require_spare
    from grader.services import grade as job
    from grader.services import summary

    for output in filter(None, (junit, gradescope)):
        require_spare(output)
    grading = job.grade(
        folder, submissions, student=student, dry_run=dry_run, no_sandbox=no_sandbox
    )
    results, alone = grading.results, student is not None
    if as_json:
        click.echo(msgspec.json.encode(results).replace(b"##[", rb"##\u005b"))
    elif alone:
        say("\n".join(summary.student_summary(results.students[0])))
    else:
        say("\n".join(summary.class_summary(grading)))
    for line in summary.score_changes(grading):
        say(line, err=as_json)

    unmarked = list(summary.unmarked(results))
    below = list(summary.below(results, fail_under, alone)) if fail_under is not None else []
    ending = (
        [f"Dry run: nothing was written in {folder}."]
        if dry_run
        else summary.where_to_look(grading, alone)
    )
    say("\n".join(chain([""], summary.file_account(grading), unmarked, below, ending)), err=True)

    models = (folder / "solutions").resolve()
    if not dry_run and any(path.resolve().is_relative_to(models) for path in submissions):
        say(summary.MODELS_ON_RECORD.format(folder / "submissions.sqlite"), err=True)

    if junit:
        write_atomically(junit, junit_xml(results))
    if gradescope:
        found = results_of(grading, sole_student(grading), submissions, no_sandbox)
        write_atomically(gradescope, msgspec.json.encode(found))
    if actions.is_running():
        actions.write_summary(grading, alone)
        for command in actions.annotations(grading, alone, below):
            click.echo(command, err=True)
    raise SystemExit(int(bool(results.skipped or unmarked or below)))


@click.command()
@built_folder
@click.argument("student")
@click.argument("problem", required=False, metavar="[PROBLEM]")
@no_sandbox
def appeal(folder: Path, student: str, problem: str | None, no_sandbox: bool) -> None:
    """Show a student's problem, every answer that they sent, and the rule that marked it."""
    from grader.services.appeal import appeal as job

    say("\n".join(job(folder, student, problem, no_sandbox=no_sandbox)))
