"""Code that a student hands in: one file for each code exercise."""

from typing import TYPE_CHECKING

from flask import request
from werkzeug.exceptions import HTTPException

from exercises.errors import InputError
from grader.intake.stubs import is_unwritten
from grader.services.handouts import code_files
from grader.web.limits import CODE, on_math_thread, spend
from grader.web.visit import Visit

if TYPE_CHECKING:
    from grader.marking.code.check import Checked


def starters(visit: Visit) -> dict[str, str]:
    """By file name."""
    return on_math_thread(code_files, visit.problems, "starter")


def uploaded(visit: Visit) -> tuple[dict[str, bytes], list[str]]:
    """The form's files under their starters' names, and why any was turned away.

    Of a notebook only the code is kept, since its pictures can be large.
    """
    files: dict[str, bytes] = {}
    faults: list[str] = []
    if not any(request.files.values()):
        return files, faults
    from grader.marking.code.source import source_of

    for name in starters(visit):
        if file := request.files.get(name):
            try:
                code = source_of(file.filename or name, file.read()).encode(errors="replace")
                if is_unwritten({name: code}):
                    raise InputError(
                        f"{file.filename} has no code of yours. Save it, and try again."
                    )
                files[name] = code
            except InputError as error:
                faults.append(f"Not uploaded: {error}")
    return files, faults


def tried(visit: Visit) -> "list[Checked]":
    """The saved code on the starter's own examples, which say nothing that the starter does not."""
    from grader.marking.code.check import Checked, check_code
    from grader.marking.code.source import source_of
    from grader.marking.sandbox.process import NotRun

    checked, files = [], visit.answers.files
    try:
        spend("code", visit.student)
        with CODE.entered():
            for name, starter in starters(visit).items():
                if name in files:
                    order = [name, *sorted(files.keys() - {name})]
                    sources = {each: source_of(each, files[each]) for each in order}
                    confined = not visit.site.no_sandbox
                    checked += check_code(sources, starters=[starter], confined=confined)
    except (NotRun, InputError, HTTPException):
        checked.append(
            Checked("", False, "Your code is saved, but it could not be tried just now.")
        )
    return checked
