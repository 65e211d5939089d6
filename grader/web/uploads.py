"""Code that a student uploads: one file for each code exercise."""

from typing import TYPE_CHECKING

from flask import request
from werkzeug.exceptions import HTTPException

from exercises.errors import InputError
from exercises.quiz.problem import Problem
from grader.exports.handouts import code_files, code_name
from grader.intake.stubs import is_unwritten
from grader.marking.marker import sources_of
from grader.web.cores import on_all_cores
from grader.web.limits import CODE, MAX_UPLOAD, on_math_thread, spend
from grader.web.student_request import StudentRequest

if TYPE_CHECKING:
    from grader.marking.code.check import Checked

TOO_LARGE = "is too large. Clear the notebook's outputs, save it, and choose it again."


def starters(asking: StudentRequest) -> dict[str, str]:
    """The starter files, by name."""
    problems = [each for each in asking.problems if each.is_code]
    return on_math_thread(code_files, problems, "starter") if problems else {}


def slot_of(problem: Problem) -> str:
    """The name of the file that answers the problem, or "" if it asks for no code."""
    return code_name(problem) if problem.is_code else ""


def uploaded(asking: StudentRequest) -> tuple[dict[str, bytes], list[str]]:
    """The form's files by their slots, empty where one is removed, and why any was turned away.

    Of a notebook only the code is kept, since its pictures can be large.
    """
    files = dict.fromkeys(filter(None, request.form.getlist("remove")), b"")
    faults: list[str] = []
    for name in starters(asking) if any(request.files.values()) else ():
        if file := request.files.get(name):
            try:
                files[name] = _code_in(file.filename or name, file.read(), name)
            except InputError as error:
                faults.append(f"Not uploaded: {error}")
    return files, faults


def _code_in(filename: str, data: bytes, slot: str) -> bytes:
    """The code to keep from an uploaded file, or raise `InputError` with the cure."""
    from grader.marking.code.source import source_of
    from grader.marking.sandbox.runner import LONGEST

    if len(data) > MAX_UPLOAD:
        raise InputError(f"{filename} {TOO_LARGE}")
    if len(source := source_of(filename, data)) > LONGEST:
        raise InputError(f"{filename} has over {LONGEST:,} characters of code. Shorten it.")
    if is_unwritten({slot: (code := source.encode(errors="replace"))}):
        raise InputError(f"{filename} has no code of yours. Save it, and try again.")
    return code


def tried(asking: StudentRequest) -> "list[Checked]":
    """How the saved code does on the starter's examples, which give nothing new away."""
    from grader.marking.code.check import Checked, check_code
    from grader.marking.sandbox.process import NotRun

    checked, confined = [], not asking.quiz.no_sandbox
    try:
        spend("code", asking.student)
        with CODE.entered(), on_all_cores():
            for name, starter in starters(asking).items():
                slot = next(p for p in asking.standing.current if slot_of(p.problem) == name)
                if sources := sources_of(slot.code_in_slot)[0]:
                    checked += check_code(sources, starters=[starter], confined=confined)
    except (NotRun, InputError, HTTPException):
        checked.append(
            Checked("", False, "Your code is saved, but it could not be tried just now.")
        )
    return checked
