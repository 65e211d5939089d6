"""Replies that are whole files: reports and gradebooks."""

from collections.abc import Iterable
from io import BytesIO

from flask import abort, send_file
from werkzeug import Response

from grader.course import Staff

# A report is one file, with its styles and font inside it.
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def require_no_fault(staff: Staff, faults: Iterable[str]) -> None:
    """Refuse to hand out marks that may be wrong. A fault may quote the row of any student."""
    for fault in faults:
        abort(409, fault if staff.is_instructor else "The instructor must first mend a file.")


def report_response(page: str) -> Response:
    """A report, under a policy that lets it use the styles within it."""
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY})


def download(files: dict[str, bytes], name: str) -> Response:
    """The file that has this name, to be saved."""
    return send_file(BytesIO(files.get(name) or abort(404)), as_attachment=True, download_name=name)
