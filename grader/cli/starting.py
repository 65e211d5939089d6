"""Commands for a first look: demo and init."""

from pathlib import Path

import click

from grader.cli.options import FOLDER
from grader.cli.output import say


@click.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, default="linquiz-demo")
def demo(folder: Path) -> None:
    """Build the starter course, grade a simulated class, and say what to open."""
    from grader.services import starter
    from grader.views import summary

    grading = starter.demo(folder)
    say("\n".join(summary.class_summary(grading)))
    place, first = grading.built.folder, grading.built.key.students[0]
    pages = {
        "A student's sheet": place / "handouts" / first.folder / "sheet.html",
        "Its worked solution": place / "solutions" / first.folder / "solution.html",
        "Their feedback": place / "results" / grading.built.feedback_name(first.student.id),
        "The class report": place / "results" / "report.html",
    }
    say("\nOpen these in a browser:")
    for what, path in pages.items():
        say(f"  {what + ':':<21} {path}")
    say(f"All of it came from {folder / starter.DEMO_QUIZ}.toml.")


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def init(folder: Path) -> None:
    """Write the starter course: quizzes, a roster and one custom exercise."""
    from grader.services import starter

    say(f"Wrote {', '.join(path.name for path in starter.init(folder))} in {folder}.")
    say("There, try: linquiz build matrices.toml --roster roster.csv -o built")
