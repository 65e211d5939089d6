"""Gradescope. It imports no grades: it gets them from an autograder."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from exercises.errors import InputError
from exercises.students import RosterSource
from grader.lms.tool import Timing, Tool, Upload


class Gradescope(Tool):
    name = "gradescope"
    ids_from_mail = True
    own_files = ("submission_metadata.yml",)

    def exported(self, headers: set[str]) -> bool:
        return {"sid", "email"} <= headers

    def uploads(self, name: str, source: RosterSource) -> Iterator[Upload]:
        if re.fullmatch(r"submission_\d{6,}", name):
            yield Upload(self.name, name)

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
                    order=time.isoformat() if time else "",
                    timing=Timing(text, time),
                )
                for folder, entry in entries.items()
                for text in [str(entry.get(":created_at", ""))]
                for time in [_time(text)]
                for person in entry[":submitters"][:1]
            }
        except (yaml.YAMLError, AttributeError, LookupError, TypeError):
            raise InputError(
                "it does not list who sent each submission. Export the submissions again."
            ) from None


def _time(text: str) -> datetime | None:
    from dateutil.parser import parse

    try:
        moment = parse(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


TOOL = Gradescope()
