"""A term and a platform, both on loopback, and a browser's part in a launch."""

from datetime import timedelta
from urllib.parse import parse_qsl, urljoin, urlsplit

import jwt

from tests.lti.platform import Platform
from tests.term.support import COURSE, QUIZZES, Term
from tests.web.browsing import listening
from tests.web.support import form_of, soup

PROBLEMS = "".join(
    f'\n[[problem]]\nprompt = "What is {n} + 4?"\nkind = "number"\nanswer = "{n + 4}"\npoints = 5\n'
    for n in (3, 5)
)


class Linked(Term):
    """The tool is at 127.0.0.1 and the platform at localhost: two sites, to a browser."""

    def __init__(self, root, stack, outer):
        super().__init__(root, stack)
        self.platform = platform = Platform()
        platform.url = outer.enter_context(listening(platform.app)).replace(
            "127.0.0.1", "localhost"
        )
        platform.tool = self.url = outer.enter_context(listening(lambda *call: self.app(*call)))
        outer.callback(platform.released.set)
        self.write("course.toml", COURSE + platform.table())
        for id, settings in QUIZZES.items():
            self.write(f"{id}.toml", settings + PROBLEMS)

    def build(self, *flags, code=0):
        return super().build("--base-url", self.url, *flags, code=code)

    def begin(self, *who, **click):
        """The form that the platform has the browser post."""
        reply = self.client.get(self.platform.click(*who, **click).removeprefix(self.url))
        assert reply.location.startswith(f"{self.platform.url}/auth?"), reply.text
        return self.platform.answer(dict(parse_qsl(urlsplit(reply.location).query)))

    def post(self, form):
        return self.client.post("/lti/launch", data=form, headers={"Sec-Fetch-Site": "cross-site"})

    def launch(self, *who, **click):
        return self.post(self.begin(*who, **click))

    def enter(self, *who, **click):
        """The address that a launch leads to."""
        return place(self.launch(*who, **click))

    def altered(self, form, changes):
        """The form with some claims changed, or left out where None, and signed again."""
        claims = jwt.decode(form["id_token"], options={"verify_signature": False}) | changes
        claims = {name: value for name, value in claims.items() if value is not None}
        return form | {"id_token": self.platform.key.encode_and_sign(claims)}

    def submit(self, reply, **fields):
        """Send the form on one of the tool's pages."""
        page = soup(reply)
        return self.client.post(urljoin("/lti/x", page.form["action"]), data=form_of(page) | fields)

    def staff_page(self, link=None):
        return soup(self.client.get((link or self.link()) + "lti")).main

    def do(self, action, link=None, **fields):
        return self.client.post((link or self.link()) + "lti", data={"do": action} | fields)

    def act(self, quiz, kind, **fields):
        address, fields = self.link(quiz=quiz) + "act", {"kind": kind} | fields
        asked = soup(self.client.get(address, query_string=fields))
        reply = self.client.post(address, data={"reason": "Why"} | form_of(asked) | fields)
        assert reply.status_code == 303, soup(reply).main.text

    def send(self, after=0):
        """Let time pass, and the outbox do all that is due."""
        self.now += timedelta(seconds=after)
        while self.site.lti.outbox.work():
            pass

    def who(self, address):
        return self.site.visitor(address.split("/")[2]).person


def place(reply):
    assert reply.status_code == 303, soup(reply).main.text
    return urljoin("/lti/launch", reply.location)
