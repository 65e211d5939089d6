"""A platform on loopback. Open edX's library makes and checks its messages; traps are our own."""

import threading
from collections import Counter
from datetime import datetime
from functools import cache
from html import escape
from importlib import import_module
from types import SimpleNamespace
from urllib.parse import urlencode

import jwt
from flask import Flask, abort, request

from grader.lms.lti.keys import new_key

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/"
LEARNER, INSTRUCTOR = ROLE + "membership#Learner", ROLE + "membership#Instructor"
ASSISTANT = [INSTRUCTOR, ROLE + "membership/Instructor#TeachingAssistant"]
GRADES = "https://purl.imsglobal.org/spec/lti-ags/scope/"
MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
CANVAS = "https://canvas.instructure.com/lti/submission"
_SUBMIT = "<script>document.forms[0].submit()</script>"


@cache
def edx():
    """The parts of the library that run without Open edX."""
    import django
    from django.conf import settings

    apps = ["django.contrib.contenttypes", "django.contrib.auth", "config_models", "lti_consumer"]
    settings.configure(
        SECRET_KEY="test", PLATFORM_NAME="Test", INSTALLED_APPS=apps, LOGGING_CONFIG=None
    )
    django.setup()
    consumer = import_module("lti_consumer.lti_1p3.consumer")
    return SimpleNamespace(
        Consumer=consumer.LtiAdvantageConsumer,
        Keys=consumer.PlatformKeyHandler,
        Data=import_module("lti_consumer.data").Lti1p3LaunchData,
        serializers=import_module("lti_consumer.lti_1p3.extensions.rest_framework.serializers"),
    )


@cache
def key(id):
    return edx().Keys(new_key(), id)


class Platform:
    """Set `url` and `tool` once both listen."""

    def __init__(self):
        self.url = self.tool = ""
        self.key = key("first")
        self.clicks = {}  # by the hint that a login carries
        self.members, self.page_size = [], 50
        self.columns, self.scores = [], {}  # scores by column and user
        self.posts, self.links, self.requests = [], [], Counter()
        self.audience = self.registration = None
        self.trap = lambda: None  # what it returns takes the place of the reply
        self.released = threading.Event()  # for a trap that hangs
        self.app = app = Flask(__name__)
        app.before_request(self._before)
        app.get("/keys", endpoint="keys")(lambda: self.key.get_public_jwk())
        for path, view in {
            "/course": self._course,
            "/auth": self._auth,
            "/token": self._token,
            "/chosen": self._chosen,
            "/<context>/members": self._members,
            "/<context>/columns": self._columns,
            "/<context>/columns/<name>/scores": self._score,
            "/configuration": self._configuration,
            "/register": self._register,
        }.items():
            app.route(path, methods=["GET", "POST"])(view)

    def table(self):
        return (
            f'\n[[lti]]\nissuer = "{self.url}"\nclient_id = "abc"\ndeployments = ["1"]\n'
            f'contexts = ["c1"]\nauth_url = "{self.url}/auth"\n'
            f'token_url = "{self.url}/token"\nkeys_url = "{self.url}/keys"\n'
        )

    def consumer(self):
        login, launch, keys = (f"{self.tool}/lti/{name}" for name in ("login", "launch", "keys"))
        made = edx().Consumer(self.url, login, launch, "abc", "1", None, None, [launch], None, keys)
        made.key_handler = self.key
        return made

    def column_url(self, name, context="c1"):
        return f"{self.url}/{context}/columns/{name}?type_id=7"  # as Moodle's

    def click(
        self,
        login,
        role="student",
        *,
        quiz="",
        context="c1",
        user=None,
        column=True,
        choosing=False,
        claims=None,
        **details,
    ):
        """The address of the login that a click on a link leads to."""
        consumer, user = self.consumer(), user or f"u-{login}"
        consumer.set_user_data(user, role, details.get("name"), details.get("email"))
        consumer.set_context_claim(context, context_title=f"Course <{context}>")
        consumer.set_resource_link_claim(f"link-{quiz}")
        custom = {"login": login or "$User.username", "number": details.get("number", "$Person.x")}
        consumer.set_custom_parameters(custom | ({"quiz": quiz} if quiz else {}))
        own = self.column_url(quiz, context) if quiz and column else None
        consumer.enable_ags(f"{self.url}/{context}/columns?type_id=7", own, True)
        consumer.enable_nrps(f"{self.url}/{context}/members")
        consumer.set_extra_claim(claims or {})
        consumer.enable_deep_linking(consumer.launch_url, f"{self.url}/chosen?a=1&b=2")
        kind = "LtiDeepLinkingRequest" if choosing else "LtiResourceLinkRequest"
        data = edx().Data(user, role, "config", f"link-{len(self.clicks)}", message_type=kind)
        url = consumer.prepare_preflight_url(data)
        self.clicks[url.rpartition("lti_message_hint=")[2]] = consumer
        return url

    def answer(self, query):
        """The form that answers a request for authorisation."""
        hint = urlencode({"": query["lti_message_hint"]})[1:]
        return self.clicks[hint].generate_launch_request(query)

    def enrol(self, login, roles=(LEARNER,), **more):
        self.members.append({"user_id": f"u-{login}", "roles": roles, "login": login} | more)

    def gradebook(self, name):
        return {
            user: s["scoreGiven"] for (column, user), s in self.scores.items() if column == name
        }

    def _before(self):
        self.requests[request.path.rpartition("/")[2]] += 1
        return self.trap() if request.user_agent.string else ("No User-Agent", 403)

    def _course(self):
        """A page with the tool in a frame and, if asked, the storage that Canvas offers."""
        storage = """<script>const kept = {};
        addEventListener("message", ({data, source, origin}) => {
          if (data.subject === "lti.put_data") kept[data.key] = data.value;
          source.postMessage({...data, subject: data.subject + ".response", value: kept[data.key],
            supported_messages: [{subject: "lti.put_data"}]}, origin);
        })</script>"""
        style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0"
        frame = f'<iframe name="tool" style="{style}" src="{escape(request.args["src"])}"></iframe>'
        return (storage if "storage" in request.args else "") + frame

    def _auth(self):
        form = self.answer(request.args.to_dict())
        fields = "".join(f'<input type="hidden" name="{k}" value="{v}">' for k, v in form.items())
        return (
            f'<form method="post" action="{request.args["redirect_uri"]}">{fields}</form>{_SUBMIT}'
        )

    def _token(self):
        claims = jwt.decode(request.form["client_assertion"], options={"verify_signature": False})
        if claims["aud"] != (self.audience or f"{self.url}/token") or claims["sub"] != "abc":
            return {"error": "invalid_grant"}, 400
        return self.consumer().access_token(request.form.to_dict())

    def _require(self, scope):
        try:
            is_allowed = self.consumer().check_token(request.authorization.token, [scope])
        except jwt.InvalidTokenError:
            is_allowed = False
        if not is_allowed:
            abort(401)

    def _chosen(self):
        consumer = self.consumer()
        consumer.enable_deep_linking("", "")
        for item in consumer.check_and_decode_deep_linking_token(request.form["JWT"]):
            edx().serializers.LtiDlLtiResourceLinkSerializer(data=item).is_valid(
                raise_exception=True
            )
            self.links.append(item)
            if column := item.get("lineItem"):
                self.columns.append(column | {"id": self.column_url(column["resourceId"])})
        return "The link is added."

    def _members(self, context):
        """In pages, and with logins only for a link, as Canvas's."""
        self._require(MEMBERS)
        start, members = int(request.args.get("start", 0)), []
        for each in self.members[start : start + self.page_size]:
            row = {"external_id": each["user_id"], "roles": ["student"]}
            made = edx().serializers.LtiNrpsContextMemberPIISerializer(row).data
            custom = (
                [{CLAIM + "custom": {"login": each["login"]}}] if "rlid" in request.args else []
            )
            members.append({**made, **each, "message": custom})
        query = urlencode(request.args.to_dict() | {"start": start + self.page_size})
        links = f'<{request.url}>; rel="current"'
        if self.members[start + self.page_size :]:
            links += f',<{request.base_url}?{query}>; rel="next"'
        return {"members": members}, {"Link": links}

    def _columns(self, context):
        if request.method == "GET":
            self._require(GRADES + "lineitem.readonly")
            return self.columns
        self._require(GRADES + "lineitem")
        self.columns.append(request.json | {"id": self.column_url(f"made{len(self.columns)}")})
        return self.columns[-1], 201

    def _score(self, context, name):
        self._require(GRADES + "score")
        assert request.content_type == "application/vnd.ims.lis.v1.score+json"
        if request.args.get("type_id") != "7":
            return "No type", 400
        score, last = request.json, self.scores.get((name, request.json["userId"]))
        edx().serializers.LtiAgsScoreSerializer(data=score).is_valid(raise_exception=True)
        if last and _second(score) <= _second(last):  # as Moodle
            return "Conflict", 409
        if last and score.get(CANVAS, {}).get("new_submission", True):  # as Canvas
            return "The maximum number of allowed attempts has been reached", 422
        if score["gradingProgress"] != "FullyGraded":  # as both
            score["scoreGiven"] = None
        self.scores[name, score["userId"]] = score
        self.posts.append(score)
        return {}

    def _configuration(self):
        if request.authorization.token != "once":
            abort(401)
        paths = {"authorization": "auth", "token": "token", "registration": "register"}
        urls = {f"{name}_endpoint": f"{self.url}/{path}" for name, path in paths.items()}
        return urls | {"issuer": self.url, "jwks_uri": f"{self.url}/keys"}

    def _register(self):
        if request.authorization.token != "once":
            abort(401)
        self.registration = request.json
        return request.json | {"client_id": "abc"}


def _second(score):
    return int(datetime.fromisoformat(score["timestamp"]).timestamp())
