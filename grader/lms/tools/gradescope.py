"""Gradescope. It imports no grades: it gets them from an autograder."""

import re
from datetime import UTC

from exercises.errors import InputError
from grader.lms.tool import Tool, Upload


class Gradescope(Tool):
    name = "gradescope"
    ids_from_mail = True
    own_files = ("submission_metadata.yml",)

    def exported(self, headers: set[str]) -> bool:
        return {"sid", "email"} <= headers

    def upload(self, name: str) -> Upload | None:
        return Upload(self.name, name) if re.fullmatch(r"submission_\d{6,}", name) else None

    def index(self, text: str) -> dict[str, Upload]:
        import yaml

        try:
            # This loader makes only text, lists and tables, so a number keeps its zeros.
            entries = yaml.load(text, yaml.CBaseLoader)
            return {
                folder: Upload(
                    self.name,
                    account=str(person.get(":email", folder)),
                    name=str(person.get(":name", "")),
                    identifiers=[("", str(person.get(key, ""))) for key in (":email", ":sid")],
                    attempt=folder,
                    order=_order(str(entry.get(":created_at", ""))),
                )
                for folder, entry in entries.items()
                for person in entry[":submitters"][:1]
            }
        except (yaml.YAMLError, AttributeError, LookupError, TypeError):
            raise InputError(
                "it does not list who sent each submission. Export the submissions again."
            ) from None


def _order(time: str) -> str:
    from dateutil.parser import parse

    try:
        moment = parse(time)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()
    except (ValueError, OverflowError):
        return ""


TOOL = Gradescope()
