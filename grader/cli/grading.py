"""Commands that mark: grade, appeal, withdraw and release."""

from itertools import chain
from pathlib import Path
from typing import NoReturn

import click

from grader.cli.options import FILE, built_folder, no_sandbox
from grader.cli.output import say


@click.command()
@built_folder
@click.argument("submissions", nargs=-1, metavar="[SUBMISSION]...", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print results.json.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing in DIR.")
@click.option("--student", metavar="ID", help="The files are this student's; mark only them.")
@click.option("--sent", metavar="TIME", help="When the files were sent, for the late policy.")
@click.option("--scores", type=FILE, help="Record a table of marks, such as a paper exam's.")
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Exit with 1 if a score is below this.",
)
@click.option("--junit", type=FILE, help="Write the marks as JUnit XML.")
@click.option("--gradescope", type=FILE, help="Write one student's results for Gradescope.")
@click.option("--accept-loss", is_flag=True, help="Go on from a record that has lost work.")
@no_sandbox
def grade(
    folder: Path,
    submissions: tuple[Path, ...],
    as_json: bool,
    dry_run: bool,
    student: str | None,
    sent: str | None,
    scores: Path | None,
    fail_under: float | None,
    junit: Path | None,
    gradescope: Path | None,
    accept_loss: bool,
    no_sandbox: bool,
) -> None:
    """Record SUBMISSIONs (files, folders or zips), and mark everything on record.

    Given a term, mark all its quizzes, and write its gradebook and report.
    """
    import msgspec

    from exercises.files import write_atomically
    from grader.built_quiz import require_spare
    from grader.course import is_term
    from grader.exports import github_actions
    from grader.exports.gradescope import results_of, sole_student
    from grader.exports.junit import junit_xml
    from grader.exports.results_json import results_json
    from grader.services import grade as service
    from grader.views import summary

    # With any of these, a term is refused below, and the user is told which folder to name.
    if is_term(folder) and not any((submissions, student, sent, scores, junit, gradescope)):
        _grade_term(folder, as_json, dry_run, fail_under, accept_loss, no_sandbox)
    for output in filter(None, (junit, gradescope)):
        require_spare(output)
    grading = service.grade(
        folder,
        submissions,
        student=student,
        sent=sent,
        scores=scores,
        dry_run=dry_run,
        no_sandbox=no_sandbox,
        accept_loss=accept_loss,
    )
    results, one_student = grading.results, student is not None
    if as_json:
        _print_json(results_json(results))
    elif one_student:
        say("\n".join(summary.student_summary(results.students[0])))
    else:
        say("\n".join(summary.class_summary(grading)))
    for line in summary.score_changes(grading):
        say(line, err=as_json)

    unmarked = list(summary.unmarked(results))
    below = list(summary.below(results, fail_under, one_student)) if fail_under is not None else []
    ending = summary.where_to_look(grading, one_student, dry_run)
    told = chain(summary.file_account(grading), summary.attention(grading), unmarked, below, ending)
    say("\n".join(["", *told]), err=True)

    if junit:
        write_atomically(junit, junit_xml(results))
    if gradescope:
        found = results_of(grading, sole_student(grading), no_sandbox)
        write_atomically(gradescope, msgspec.json.encode(found))
    if github_actions.is_running():
        github_actions.write_summary(grading, one_student)
        for command in github_actions.annotations(grading, one_student, below):
            click.echo(command, err=True)
    raise SystemExit(int(bool(results.skipped or grading.faults or unmarked or below)))


def _grade_term(
    folder: Path,
    as_json: bool,
    dry_run: bool,
    fail_under: float | None,
    accept_loss: bool,
    no_sandbox: bool,
) -> NoReturn:
    from grader.exports.term_gradebook import term_json
    from grader.services.term_results import grade_term
    from grader.views.term_summary import term_summary, totals_below

    term = grade_term(folder, dry_run=dry_run, no_sandbox=no_sandbox, accept_loss=accept_loss)
    if as_json:
        _print_json(term_json(term.course, term.graded))
    else:
        say("\n".join(term_summary(term.course, term.graded)))
    needs = [*term.faults, *totals_below(term.graded, fail_under or 0)]
    wrote = f"Wrote report.html, the gradebook and results.json in {folder / 'results'}"
    ending = f"Dry run: nothing was written in {folder}." if dry_run else wrote
    say("\n".join(["", *term.notices, *needs, ending]), err=True)
    raise SystemExit(int(bool(needs)))


def _print_json(content: bytes) -> None:
    click.echo(content.replace(b"##[", rb"##\u005b"))  # which a CI runner would obey


@click.command()
@built_folder
@click.argument("student")
@click.argument("problem", required=False, metavar="[PROBLEM]")
@no_sandbox
def appeal(folder: Path, student: str, problem: str | None, no_sandbox: bool) -> None:
    """Show a student's problem, every answer that they sent, and the rule that marked it."""
    from grader.services.appeal import appeal as service

    say("\n".join(service(folder, student, problem, no_sandbox=no_sandbox)))


@click.command()
@built_folder
@click.argument("student")
@click.option("--reason", default="", help="Why, for the record.")
@click.option("--undo", is_flag=True, help="Make the withdrawn work count again.")
@no_sandbox
def withdraw(folder: Path, student: str, reason: str, undo: bool, no_sandbox: bool) -> None:
    """Make a student's work so far stop counting. It stays on record."""
    from grader.services.withdraw import withdraw as service

    say(service(folder, student, reason, undo, no_sandbox))


@click.command()
@built_folder
@click.argument("what", type=click.Choice(["marks", "solutions"], case_sensitive=False))
@click.option("--undo", is_flag=True, help="Withhold them again.")
@no_sandbox
def release(folder: Path, what: str, undo: bool, no_sandbox: bool) -> None:
    """Let the class see its marks or its worked solutions. This ends the quiz."""
    from grader.services.release import release as service

    say(service(folder, what, undo, no_sandbox))
