"""Where each student's feedback goes in the zip that their course tool takes in bulk."""

import re
from collections import Counter
from collections.abc import Sequence

from exercises.quiz.key import Key
from exercises.students import RosterSource
from grader.intake.senders import Senders
from grader.lms.tool import Tool, tool_named
from grader.policy.standing import Standing
from grader.records import Submission


def feedback_names(key: Key, standings: Sequence[Standing]) -> tuple[Tool, dict[str, str]]:
    """The class's tool, and by student the path in its zip. Those whom it cannot reach have none.

    With a roster from no tool, it is the one that most work came through.
    """
    used = Counter(file.tool for own in standings for file in _files(own) if file.tool)
    source = key.source or RosterSource(max(used, key=used.__getitem__, default=""))
    tool = tool_named(source.tool)
    if not tool.feedback_upload:
        return tool, {own.student: f"{own.policy.enrolment.folder}.html" for own in standings}
    senders = Senders(key)
    names = {
        own.student: _beside_upload(own, tool, senders)
        or tool.feedback_name(own.policy.enrolment.student, source)
        for own in standings
    }
    uses = Counter(names.values())
    return tool, {student: name for student, name in names.items() if name and uses[name] == 1}


def _files(own: Standing) -> list[Submission]:
    """The student's files that count or did, the latest first."""
    files = (each.submission for each in own.responses if each.submission)
    return sorted(files, key=lambda each: (each.order, each.id), reverse=True)


def _beside_upload(own: Standing, tool: Tool, senders: Senders) -> str:
    """The path that answers the student's last upload, if that is surely from their account."""
    for file in _files(own):
        sender = senders.of(("", *re.split(r"[/\\]", file.source)))
        is_theirs = file.vouched and own.student in sender.candidates
        upload = sender.upload
        if is_theirs and upload and upload.tool == tool.name and upload.feedback_name:
            return upload.feedback_name
    return ""
