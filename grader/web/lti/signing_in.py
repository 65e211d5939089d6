"""Login and launch. A launch counts once, and only in the browser that began its login.

That browser shows a proof, which it keeps in a cookie or, in a frame that may have none, in the
platform's page. Where it can do neither, it is offered a new tab.
"""

from hmac import compare_digest
from typing import Any, NoReturn

from flask import make_response, redirect, request
from werkzeug import Response

from exercises.quiz.revising import new_secret
from grader.lms.lti.launch import LIFETIME, BadLaunch, authorization_url, read_launch
from grader.lms.lti.transport import PlatformError
from grader.platforms import Platform, origin_of
from grader.web.forgery import from_other_sites
from grader.web.lti.entering import enter
from grader.web.lti.lti_request import TRY_AGAIN, lti, pages, refuse, tool_address
from grader.web.pages import go_to, link, render
from grader.web.served_lti import Login

_PARAMETERS = ("iss", "client_id", "lti_deployment_id", "login_hint", "lti_message_hint")
_STORAGE = "lti_storage_target"
_LONGEST = 8_000  # characters of a login's parameters
_OTHER_BROWSER = "It did not begin in this browser, or the browser has blocked its cookie."


@pages.get("/keys")
def keys() -> dict[str, Any]:
    return lti().tool.key_set()


@pages.route("/login", methods=["GET", "POST"])
@from_other_sites  # it changes nothing, and lets nobody in
def login() -> Response:
    given = {
        name: request.values[name] for name in (*_PARAMETERS, _STORAGE) if name in request.values
    }
    if not (given.get("iss") and given.get("login_hint")) or len(str(given)) > _LONGEST:
        refuse("Open this from your course", "This address works only from a link there.", 400)
    begun = Login(_platform(given), given, new_secret(), new_secret())
    state = lti().logins.issue(begun)
    is_framed = request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame")
    response = go_to("lti.in_frame", state=state) if is_framed else redirect(_onward(begun, state))
    response.set_cookie(_cookie(state), begun.proof, LIFETIME, **_cookie_settings())
    return response


@pages.get("/frame")
def in_frame() -> Response | str:
    """Go on if the cookie was kept. This is asked first, since a platform answers a login once."""
    begun = _login(state := request.args.get("state", ""))
    if _is_proved(begun, request.cookies.get(_cookie(state), "")):
        return redirect(_onward(begun, state))
    # Whoever knows a state could ask for this page, so its proof is that of a login of its own.
    lti().logins.use_up(state)
    begun = Login(begun.platform, begun.parameters, new_secret(), new_secret())
    state = lti().logins.issue(begun)
    return _storage_page(begun, state, proof=begun.proof, onward=_onward(begun, state))


@pages.post("/launch")
@from_other_sites  # the platform's signature and the browser's proof stand for it
def launch() -> Response | str:
    begun = _login(state := request.form.get("state", ""))
    if error := request.form.get("error"):
        _refuse(f'The platform did not sign you in: "{error[:100]}".')
    proof = request.cookies.get(_cookie(state))
    if proof is None and request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame"):
        return _storage_page(begun, state, token=request.form.get("id_token", ""))
    return _finish(begun, state, proof or "")


@pages.post("/confirm")
def confirm() -> Response:
    """A launch again, from our own page, with the proof that the platform's page kept."""
    begun = _login(state := request.form.get("state", ""))
    is_ours = request.headers.get("Sec-Fetch-Site") == "same-origin"
    return _finish(begun, state, request.form.get("proof", "") if is_ours else "")


def _finish(begun: Login, state: str, proof: str) -> Response:
    if not _is_proved(begun, proof):
        _refuse(_OTHER_BROWSER)
    platform, tool = lti().tool.platforms().get(begun.platform.id), lti().tool
    if not (platform and lti().logins.use_up(state)):
        _refuse("It has already been used.")
    try:
        token = request.form.get("id_token", "")
        launched = read_launch(token, platform, tool.keys_of(platform), tool_address(), begun.nonce)
    except BadLaunch as error:
        _refuse(str(error))
    except PlatformError as error:
        _refuse(f"The platform's keys could not be fetched. {error}", 502)
    response = make_response(enter(launched))
    response.delete_cookie(_cookie(state), **_cookie_settings())
    return response


def _platform(given: dict[str, str]) -> Platform:
    """The platform that a login is from. Blackboard may leave out the client id."""
    client, deployment = given.get("client_id"), given.get("lti_deployment_id")
    found = [
        each
        for each in lti().tool.platforms().values()
        if each.issuer == given["iss"]
        and client in (None, "", each.client_id)
        and (not deployment or each.has_deployment(deployment))
    ]
    if len(found) != 1:
        ids = f'the issuer "{given["iss"]:.200}", the client id "{client or "":.100}"'
        refuse(
            "This course tool is not registered here",
            f'Tell your instructor. No one platform has {ids} and the deployment id "'
            f'{deployment or "":.100}".',
        )
    return found[0]


def _login(state: str) -> Login:
    return lti().logins.get(state) or _refuse("It has already been used, or has expired.")


def _refuse(why: str, code: int = 403) -> NoReturn:
    advice = f"{TRY_AGAIN} If that fails too, give your instructor this reason: {why}"
    refuse("That sign-in did not work", advice, code)


def _is_proved(begun: Login, proof: str) -> bool:
    return compare_digest(proof.encode(errors="replace"), begun.proof.encode())


def _onward(begun: Login, state: str) -> str:
    return authorization_url(begun.platform, begun.parameters, tool_address(), state, begun.nonce)


def _storage_page(begun: Login, state: str, **step: str) -> str:
    """The page that gives the proof to the platform's page, or asks for it back."""
    return render(
        "lti/storage",
        state=state,
        origin=origin_of(begun.platform.auth_url),
        frame=begun.parameters.get(_STORAGE, ""),
        new_tab=link("lti.login", **begun.parameters),
        **({"proof": "", "onward": "", "token": ""} | step),
    )


def _cookie(state: str) -> str:
    """One name for each login, so that two tabs do not clash. No other host can set a __Host-."""
    return f"{'__Host-' if tool_address().startswith('https:') else ''}lti-{state}"


def _cookie_settings() -> dict[str, Any]:
    # Browsers send this header to HTTPS and to loopback, which is where they keep a Secure cookie.
    is_secure = tool_address().startswith("https:") or "Sec-Fetch-Dest" in request.headers
    across_sites = {"secure": True, "samesite": "None", "partitioned": True}
    return {"httponly": True} | (across_sites if is_secure else {})
