"""Commands for a first look: demo and init."""

import shutil
import sys
from pathlib import Path
from shlex import quote

import click

from grader.cli.options import FOLDER
from grader.cli.output import say


@click.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, default="linquiz-demo")
def demo(folder: Path) -> None:
    """Build the starter course, grade a simulated class, and say what to open."""
    from grader.services import demo as service
    from grader.services.starter import COURSE
    from grader.views.summary import class_summary
    from grader.views.term_summary import term_summary

    grading, term = service.demo(folder)
    say("\n".join(class_summary(grading)))
    place, first = grading.built.folder, grading.built.key.students[0]
    _list(
        f"That quiz came from {folder / service.LONE_QUIZ}. Open these in a browser:",
        {
            "A student's sheet": place / "handouts" / first.folder / "sheet.html",
            "Its worked solution": place / "solutions" / first.folder / "solution.html",
            "Their feedback": place / "results" / grading.built.feedback_name(first.student.id),
            "The class report": place / "results" / "report.html",
        },
    )
    course, place = term.course, folder / service.TERM
    say("\n".join(["", *term_summary(course, term.graded)]))
    _list(
        f"That term came from {folder / COURSE}. To try it, run\n"
        f"  {_command()} serve {quote(str(place))}\nand open:",
        {
            "As a student": course.link(course.students[0]),
            "As the instructor": course.link(course.staff[0]),
            "As an assistant": course.link(course.staff[1]),
            "The term report": place / "results" / "report.html",
        },
    )


def _list(heading: str, places: dict[str, object]) -> None:
    say(f"\n{heading}")
    for what, place in places.items():
        say(f"  {what + ':':<21} {place}")


def _command() -> str:
    """How to run linquiz again. After `make demo` it is in a folder that is not on the path."""
    return "linquiz" if shutil.which("linquiz") else quote(sys.argv[0])


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def init(folder: Path) -> None:
    """Write the starter course: a term in progress, lone quizzes, a roster and an exercise."""
    from grader.services import starter, state

    files = starter.init(folder, state.now().date())
    names = dict.fromkeys(path.relative_to(folder).parts[0] for path in files)
    say(f"Wrote {', '.join(names)} in {folder}.")
    say("There, try one quiz:\n  linquiz build matrices.toml --roster roster.csv -o built")
    say("Or the whole term, with its links in term/links.csv and term/staff-links.csv:")
    say("  linquiz build course.toml -o term --base-url http://127.0.0.1:8000")
    say("  linquiz serve term")
