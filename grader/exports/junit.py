"""JUnit XML: a suite for each student, and a case for each part."""

from xml.etree.ElementTree import Element, SubElement

from grader.exports.cases import fault, outcome, verdict
from grader.exports.xml_file import xml_file
from grader.marking.results import Results, StudentResult, whole

_LONGEST = 2000  # characters of a case's text, since GitLab refuses a file of over 30 MB
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(results: Results) -> str:
    root = Element("testsuites", name=results.quiz)
    for student in results.students:
        if student.submitted or not student.dropped:
            _add_student(
                SubElement(root, "testsuite", name=f"{results.quiz}.{student.id}"), student
            )
    if results.skipped:
        suite = SubElement(root, "testsuite", name=f"{results.quiz} skipped files")
        for skipped in results.skipped:
            _explain(_case(suite, skipped.file), "error", "skipped file", skipped.reason)
    for element in (*root, root):
        element.set("tests", str(len(list(element.iter("testcase")))))
        for attribute, tag in _COUNTS.items():
            element.set(attribute, str(len(list(element.iter(tag)))))
    return xml_file(root)


def _add_student(suite: Element, student: StudentResult) -> None:
    properties = SubElement(suite, "properties")
    for name, value in (("score", student.score), ("points", student.points)):
        if value is not None:
            SubElement(properties, "property", name=name, value=str(whole(value)))
    if not student.submitted:
        _explain(_case(suite, "submission"), "skipped", "missing", "No submission.")
    for part in student.parts:
        case = _case(suite, part.label)
        if outcome(part) == "error":
            _explain(
                case, "error", part.mark.status, f"The grader could not mark this. {fault(part)}"
            )
        elif outcome(part) == "waiting":
            _explain(case, "skipped", part.mark.status, part.explanation)
        elif outcome(part) == "failed":
            typed = f"\nTyped: {part.answer}" if part.answer else ""
            _explain(case, "failure", part.mark.status, verdict(part) + typed)


def _case(suite: Element, name: str) -> Element:
    return SubElement(suite, "testcase", classname=suite.attrib["name"], name=name)


def _explain(case: Element, tag: str, kind: str, text: str) -> None:
    """Jenkins shows the message, and GitLab only the text."""
    text = text[:_LONGEST]
    SubElement(case, tag, type=kind, message=text.partition("\n")[0]).text = text
