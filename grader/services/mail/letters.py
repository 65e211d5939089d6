"""What is sent to whom. Another kind of mail is one more function that returns letters."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid, parseaddr

from exercises.errors import InputError
from exercises.students import Student
from grader.built_quiz import digest
from grader.course import Course
from templates.pages import Pages

_ADDRESS = re.compile(
    r"[\w!#$%&'*+/^`{|}~=-]+(\.[\w!#$%&'*+/^`{|}~=-]+)*@[\w-]+(\.[\w-]+)*", re.ASCII
)


@dataclass(frozen=True)
class Attachment:
    name: str
    html: Callable[[], str]  # it is set out only if the letter is sent


@dataclass(frozen=True)
class Letter:
    kind: str
    student: Student
    about: str  # such as the link: a letter is sent again only if this or the address changes
    subject: str
    body: str
    attachment: Attachment | None = None
    on_sending: Callable[[], None] | None = None  # called once the server has taken the address

    @property
    def id(self) -> str:
        """What the log knows this letter by. It does not give the link away."""
        return digest(self.kind, self.student.id, self.student.email.lower(), self.about)

    @property
    def has_address(self) -> bool:
        return bool(_ADDRESS.fullmatch(self.student.email))

    def message(self, sender: Address) -> EmailMessage:
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        message["From"], message["To"] = sender, self.student.email
        message["Subject"] = _header_text(self.subject)
        message["Date"] = formatdate(localtime=True)
        message["Message-ID"] = make_msgid(domain=sender.domain)
        message.set_content(self.body)
        if page := self.attachment:
            message.add_attachment(page.html(), "html", filename=_header_text(page.name))
        return message


def link_letters(course: Course, note: str = "") -> list[Letter]:
    """A letter for each enrolled student, with their link and the instructor's `note`."""
    if not course.base_url:
        raise InputError(
            "the links do not say where the server is. Build again with --base-url, such as "
            "--base-url https://quiz.example.edu."
        )
    pages, letters = Pages(), []
    for member in course.enrolled:
        link = course.link(member)
        body = pages.render(
            "link_mail.txt.j2", title=course.title, member=member, link=link, note=note.strip()
        )
        letters.append(Letter("link", member.student, link, f"Your link for {course.title}", body))
    return letters


def sender_named(text: str) -> Address:
    """The sender in `ada@example.edu` or `Ada Byron <ada@example.edu>`."""
    name, address = parseaddr(text)
    if not (text.isprintable() and _ADDRESS.fullmatch(address)):
        raise InputError(f'--from cannot be {text!r}. Write it as "Ada Byron <ada@example.edu>".')
    return Address(_header_text(name), addr_spec=address)


def _header_text(text: str) -> str:
    """Text on one line, with no encoded word, which could hide a line break."""
    printable = "".join(each if each.isprintable() else " " for each in text)
    return " ".join(printable.split()).replace("=?", "= ?")
