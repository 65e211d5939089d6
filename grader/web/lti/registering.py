"""Dynamic registration, at an address that an instructor has made for their administrator."""

from flask import g, request

from grader.lms.lti.transport import PlatformError
from grader.platforms import origin_of
from grader.web.lti.lti_request import lti, pages, refuse, tool_address
from grader.web.pages import render


@pages.get("/register")
def register() -> str:
    tool, url = lti().tool, request.args.get("openid_configuration", "")
    if not (invitation := tool.invitation(request.args.get("code", ""))):
        refuse(
            "This address cannot register a platform",
            "It is incomplete, used or too old. Ask the instructor for a new registration address.",
        )
    if not url:
        refuse("Paste this address into the platform", "It goes under dynamic registration.", 400)
    g.framed_by = [origin_of(url)]  # the invitation vouches for it, on this one page
    try:
        token = request.args.get("registration_token", "")
        platform = tool.register(invitation, url, token, tool_address())
    except PlatformError as error:
        refuse("The platform was not registered", f"{error} This address can be used again.", 502)
    return render("lti/registered", platform=platform, title=tool.course().title)
