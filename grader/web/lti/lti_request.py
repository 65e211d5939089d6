"""What every LTI page needs: the term's LTI, the tool's address, and a plain refusal."""

from typing import NoReturn

from flask import Blueprint, abort, request
from werkzeug.exceptions import HTTPException

from grader.lms.lti.launch import Launch
from grader.web.pages import site
from grader.web.served_lti import ServedLti

pages = Blueprint("lti", __name__, url_prefix="/lti")

TRY_AGAIN = "Go back to your course, reload it, and open the link again."


class Refusal(HTTPException):
    """A page that lets nobody in, and says what to do."""

    def __init__(self, heading: str, advice: str, code: int) -> None:
        super().__init__(advice)
        self._heading, self.code = heading, code

    @property
    def name(self) -> str:
        return self._heading


def refuse(heading: str, advice: str, code: int = 403) -> NoReturn:
    raise Refusal(heading, advice, code)


def lti() -> ServedLti:
    return site().lti or abort(404)


def tool_address() -> str:
    """The address under which platforms know this server, with no slash at its end."""
    return lti().tool.course().base_url or request.url_root.rstrip("/")


def pending_launch() -> Launch:
    """The launch that the form in this request carries on from."""
    launch = lti().launches.get(request.form.get("ticket", ""))
    return launch or refuse("This page is too old", TRY_AGAIN, 400)
