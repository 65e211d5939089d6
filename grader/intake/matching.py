"""Settling whose work each file is, and which sheet it answers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from exercises.quiz.key import Key
from exercises.students import Directory, folded
from grader.intake.answers_file import AnswersFile
from grader.intake.items import Item
from grader.lms.tool import header_key

_CURE = "Grade it with --student ID, or name the file for the student's id."


class Matcher:
    def __init__(self, key: Key, directory: Directory) -> None:
        self._directory = directory
        self._enrolments = {each.student.id: each for each in key.students}
        self._owners = {s.code: each.student.id for each in key.students for s in each.sheets}
        self._groups = {header_key(each.student.section) for each in key.students} - {""}

    def match(self, items: Sequence[Item], student: str | None) -> None:
        """Gives each item a student and a sheet, or skips it. `student` is --student."""
        written = [item for item in items if item.answers]
        named = {item.sender.candidates for item in items} - {()}
        for item in items:
            if student and len(named) > 1 and student not in (item.sender.candidates or [student]):
                item.skip(f"it is not named for {student}. Grade a class without --student.")
        for item in _open(written):
            assert item.answers
            self._identify(item, item.answers, student)
            if not item.outcome:
                self._find_sheet(item, item.answers)

        beside: dict[object, list[Item]] = defaultdict(list)
        for item in _open(written):
            beside[item.bundle].append(item)
        for item in _open(item for item in items if not item.answers):
            self._place_code(item, beside[item.bundle], student)
        _refuse_rivals(_open(items))

    def _identify(self, item: Item, file: AnswersFile, student: str | None) -> None:
        candidates, rival = item.sender.candidates, item.sender.rival
        find = self._directory.find
        stated = find(file.student) or find(file.student.rstrip(".,"))
        owner = self._owners.get(file.sheet.lower())
        claimed = stated.id if stated else None
        if student:
            item.student = student
            if candidates and student not in candidates:
                item.note(f"it is named for {candidates[0]}, but counts for {student}.")
        elif rival and (owner or claimed) not in candidates:
            item.skip(_two_names(item))
        elif len(candidates) == 1:
            item.student = candidates[0]
        elif candidates and (owner or claimed) in candidates:
            # Only the student has their sheet's code, whereas anyone may know their id.
            item.student, item.vouched = owner or claimed, bool(owner)
            line = "sheet" if owner else "student"
            item.note(f"{_namesakes(item)}; its `{line}:` line says {item.student}.")
        elif candidates:
            item.skip(f"{_namesakes(item)}. {_CURE}")
        elif self._is_from_group(item):
            item.skip(
                f"{_stranger(item)}. It is a group, and each student has their own sheet. Grade it "
                "with --student, for the member whose sheet it answers."
            )
        elif claimed or (owner and not file.student):
            item.student, item.vouched = claimed or owner, False
            if item.sender.upload:
                item.note(f"{_stranger(item)}; the file itself says {item.student}.")
        elif file.student and not item.sender.upload:
            item.skip(
                f'"{file.student[:60]}" is not on the roster. Add them and build. Or: {_CURE}'
            )
        else:
            item.skip(f"{_stranger(item)}. {_CURE}")
        if item.student and file.student and claimed != item.student:
            name = self._enrolments[item.student].student.name
            if folded(file.student) != folded(name):
                item.note(f'it says "student: {file.student[:60]}", but counts for {item.student}.')

    def _is_from_group(self, item: Item) -> bool:
        upload = item.sender.upload
        return bool(upload and header_key(upload.name) in self._groups)

    def _find_sheet(self, item: Item, file: AnswersFile) -> None:
        enrolment = self._enrolments[item.student or ""]
        code, id = file.sheet.lower(), enrolment.student.id
        codes = " or ".join(sheet.code for sheet in enrolment.sheets)
        if not code and len(enrolment.sheets) > 1:
            return item.skip(
                f"{id} has had more than one sheet, and it does not say which it answers. Add the "
                f"line `sheet: CODE`, with {codes}."
            )
        sheet = enrolment.sheet_named(code) if code else enrolment.sheet
        if not sheet:
            owner = self._owners.get(code)
            whose = (
                f"was issued to {owner}. Ask for the right file"
                if owner
                else "is not a sheet of this quiz. Grade it in the folder that issued that sheet"
            )
            return item.skip(
                f'it is from {id}, but answers sheet "{file.sheet[:20]}", which {whose}. Only if '
                f"the code was mistyped, correct its `sheet:` line to {codes}."
            )
        labels = [label for label, _, _ in sheet.labels()]
        if not (file.is_blank or any(map(file.answers.get, labels))):
            return item.skip(
                f"none of its answers has a label on the sheet, which has {labels[0]} to "
                f"{labels[-1]}. Correct the labels, or ask for the right file."
            )
        item.sheet = sheet.code
        return None

    def _place_code(self, item: Item, beside: list[Item], student: str | None) -> None:
        """Code names nobody, so it may take its student from the answers that came with it."""
        candidates = item.sender.candidates
        if student or (len(candidates) == 1 and not item.sender.rival):
            item.student = student or candidates[0]
        elif item.sender.rival and not beside:
            item.skip(_two_names(item))
            return
        elif len({each.student for each in beside}) == 1:
            item.student, item.vouched = beside[-1].student, beside[-1].vouched
        else:
            item.skip(f"{_namesakes(item) if candidates else _stranger(item)}. {_CURE}")
            return
        item.sheet = beside[-1].sheet if beside else self._enrolments[item.student or ""].sheet.code


def _refuse_rivals(items: Iterable[Item]) -> None:
    """Two accounts in a course tool are two people, so they cannot both be one student."""
    claims: dict[object, list[tuple[str, Item]]] = defaultdict(list)
    for item in items:
        if upload := item.sender.upload:
            claims[item.student, item.vouched, upload.tool].append((upload.account, item))
    for claim in claims.values():
        if len({account for account, _ in claim}) > 1:
            for _, item in claim:
                item.skip(f"two people's uploads both seem to be {item.student}'s. {_CURE}")


def _open(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if not item.outcome]


def _two_names(item: Item) -> str:
    return f"its path names both {item.sender.candidates[0]} and {item.sender.rival}. {_CURE}"


def _namesakes(item: Item) -> str:
    return f"its name cannot tell {' and '.join(item.sender.candidates)} apart"


def _stranger(item: Item) -> str:
    if upload := item.sender.upload:
        return f'its sender, "{upload.name or upload.account}", is not on the roster'
    return "nothing says whose it is"
