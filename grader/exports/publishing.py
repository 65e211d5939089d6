"""Handing sheets out: as a folder for any static host, or on paper."""

import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from exercises.errors import InputError
from exercises.files import write_atomically
from exercises.quiz.key import Enrolment
from grader.built_quiz import BuiltQuiz
from grader.course import course_of, term_of
from grader.exports.handouts import code_files
from grader.exports.links import links_csv
from grader.parallel import parallel_map
from grader.progress import tracked
from grader.views.sheets import asked, sheet_view, solved, with_decimals
from templates.views import SheetView

_SHEETS_A_WORKER = 50
_FEEDBACK = "feedback.html"


def require_apart(folder: Path, output: Path) -> None:
    """Refuse a site's folder that holds the built quiz."""
    if folder.resolve().is_relative_to(output.resolve()):
        raise InputError(f"{output} holds the key, which a site would publish. Name a new folder.")


def site(folder: Path, output: Path, feedback: Mapping[str, bytes] | None = None) -> list[str]:
    """Write the site, which several quizzes may share. Returns what to tell the instructor.

    `feedback` has pages by student. Without it, those of an earlier export stay.
    """
    built = BuiltQuiz(folder)
    require_apart(folder, output)
    # An index page stops a host from listing the secret addresses.
    for listing in (output / "index.html", output / "s" / "index.html"):
        if not listing.exists():
            write_atomically(listing, built.pages.render("no_listing.html.j2"))
    students = built.key.enrolled
    for enrolment in students:
        path = output / "s" / enrolment.secret / _FEEDBACK
        if feedback and enrolment.student.id in feedback:
            write_atomically(path, feedback[enrolment.student.id])
        elif feedback is not None:
            path.unlink(missing_ok=True)
    written = parallel_map(partial(_publish, built, output), students, share=_SHEETS_A_WORKER)
    for _ in tracked(written, len(students), "Writing sheets"):
        pass
    for enrolment in built.key.students:
        if enrolment.dropped:
            shutil.rmtree(output / "s" / enrolment.secret, ignore_errors=True)
    told = [f"Wrote {len(students):,} sheets. Put {output} on a static host."]
    if term_of(folder):  # the term's links lead to its server, and must not go on another host
        path = folder / "site-links.csv"
        write_atomically(path, links_csv(replace(course_of(built.key), base_url="")), private=True)
        return [*told, f"Each student's path on that host is in {path}."]
    if built.key.quiz.opens or built.key.quiz.time_limit:
        told.append("A static site has no clock: students see their sheets as soon as it is up.")
    if built.key.base_url:
        return [*told, f"Each student's address is in {folder / 'links.csv'}."]
    return [
        *told,
        f"Then build again with --base-url, for whole addresses in {folder / 'links.csv'}.",
    ]


def printout(folder: Path, output: Path) -> list[str]:
    """`output` is an HTML file, with the key beside it, or else a folder for both."""
    built = BuiltQuiz(folder)
    if output.suffix.lower() == ".pdf":
        raise InputError(f"{output}: name an .html file, and print that to PDF from a browser.")
    sheets = output if output.suffix.lower() in (".html", ".htm") else output / "sheets.html"
    key = sheets.with_stem(f"{sheets.stem}-key")
    views = list(parallel_map(partial(_views, built), built.key.enrolled, share=_SHEETS_A_WORKER))
    write_atomically(sheets, built.pages.printout(sheet for sheet, _ in views))
    write_atomically(key, built.pages.answer_key(worked for _, worked in views), private=True)
    return [f"Print {sheets} from a browser, on one side or both. The answer key is {key}."]


def _views(built: BuiltQuiz, enrolment: Enrolment) -> tuple[SheetView, SheetView]:
    problems = built.problems.of(enrolment.sheet)
    view = partial(sheet_view, built.key.quiz, enrolment, enrolment.sheet.code)
    key = [with_decimals(solved(each), each) for each in problems]
    return view([asked(each) for each in problems]), view(key)


def _publish(built: BuiltQuiz, output: Path, enrolment: Enrolment) -> None:
    problems = built.problems.of(enrolment.sheet)
    view = sheet_view(built.key.quiz, enrolment, enrolment.sheet.code, [*map(asked, problems)])
    files = code_files(problems, "starter") | view.files
    home = output / "s" / enrolment.secret
    feedback = _FEEDBACK if (home / _FEEDBACK).exists() else ""
    files["index.html"] = built.pages.render(
        "sheet.html.j2", sheet=view, downloads=list(files), feedback=feedback
    )
    for name, content in files.items():
        write_atomically(home / name, content)
