"""Deep Linking: staff choose what a link in the platform's course opens."""

from dataclasses import replace
from datetime import timedelta

from flask import g, request

from grader.lms.lti.deep_linking import Choice, deep_linking_response
from grader.lms.lti.launch import Launch
from grader.lms.lti.transport import PlatformError, require_own
from grader.web.lti.lti_request import TRY_AGAIN, lti, pages, pending_launch, refuse, tool_address
from grader.web.pages import render

_TO_SAVE = timedelta(minutes=5)  # the time that staff take to save the assignment


def choosing_page(launch: Launch, complaint: str = "") -> str:
    """The list of the quizzes and the home page."""
    _return_url(launch)
    return render(
        "lti/choose",
        course=lti().tool.course(),
        choices=lti().choices(),
        ticket=lti().launches.issue(launch),
        many=_takes_many(launch),
        complaint=complaint,
    )


@pages.post("/choose")
def choose() -> str:
    launch, tool = pending_launch(), lti().tool
    if not (launch.deep_linking and (context := tool.context_of(launch))):
        refuse("No link can be added from here", TRY_AGAIN)
    offered = {"": Choice(tool.course().title)} | lti().choices()
    chosen = [each for id, each in offered.items() if id in request.form.getlist("quiz")]
    if not chosen or (chosen[1:] and not _takes_many(launch)):
        return choosing_page(launch, "Choose what the link opens.")
    if "column" not in request.form:
        chosen = [replace(each, points=0) for each in chosen]
    tool.fetch_soon(context.id, _TO_SAVE)
    g.form_targets = launch.platform.origins
    token = deep_linking_response(launch, chosen, tool_address(), tool.key())
    return render("lti/chosen", url=_return_url(launch), token=token)


def _takes_many(launch: Launch) -> bool:
    return launch.deep_linking.get("accept_multiple") in (True, "true")


def _return_url(launch: Launch) -> str:
    try:
        return require_own(launch.platform, launch.deep_linking["deep_link_return_url"])
    except PlatformError as error:
        refuse("No link can be added yet", str(error))
