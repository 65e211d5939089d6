"""Everything that can happen to a quiz, in any order, beside a small model of what should count."""

import csv
import re
from contextlib import ExitStack
from datetime import timedelta
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from exercises.students import Roster, Student
from grader.marking.code import marking
from grader.marking.mark import Mark, Status
from grader.records import Action, ActionKind
from grader.services import actions
from grader.services.appeal import appeal
from grader.services.build import reissue_sheet
from tests.web.support import DUE, DUE_LINES, Served, form_of

IDS = ["ann", "bob"]
ROSTER = Roster([Student(id) for id in IDS])
DRAWN = '[[problem]]\nexercise = "determinant"\n'
SHARED = '[[problem]]\nprompt = "What is {0} + 1?"\nkind = "number"\nanswer = "{0} + 1"\n'
CODE = '[[problem]]\nexercise = "code-vectors"\nparts = ["std"]\n'
SETTINGS = [
    "",
    'attempts = 2\nmarks = "on-submit"',
    'solutions = "on-submit"',
    'marks = "on-release"\nsolutions = "on-release"',
]

students, rightly = st.sampled_from(IDS), st.booleans()


def mark_code(jobs, **_):
    """In place of the sandbox, which is slow and has tests of its own."""
    right = (any("right" in source for source in job.files.values()) for job in jobs)
    return [{"std": Mark(Status.CORRECT if each else Status.WRONG, float(each))} for each in right]


class Week(RuleBasedStateMachine):
    @initialize(setting=st.sampled_from(SETTINGS))
    def build(self, setting):
        self.stack = ExitStack()
        self.stack.enter_context(patch.object(marking, "mark_code", mark_code))
        root = Path(self.stack.enter_context(TemporaryDirectory()))
        self.setting, self.edition, self.serial = DUE_LINES + setting, 1, 100
        self.quiz = Served(root, self.stack, self.setting, self.problems())
        self.quiz.rebuild(self.setting, self.problems(), ROSTER)
        # The model. Acknowledged work is (sheet, problem, text, whether it is right).
        self.work = {id: [] for id in IDS}
        self.withdrawals = {id: [] for id in IDS}  # each with how much work came before it
        self.solved = {id: set() for id in IDS}  # the problems whose solutions they were shown

    def teardown(self):
        self.stack.close()

    def problems(self):
        return DRAWN + SHARED.format(self.edition) + CODE

    def sheet(self, id):
        """Its problems, as values that stay the same while the problem does."""
        return tuple((p.spec, bytes(p.given)) for p in self.quiz.enrolment(id).sheet.problems)

    def text(self, id, number, is_right):
        """An answer that has not been sent before."""
        self.serial += 1
        value = self.quiz.right(id)[str(number)] if is_right else "1/7"
        return f"{value} + 0*{self.serial}"

    def acknowledged(self, id, number, text, is_right):
        sheet = self.sheet(id)
        assert sheet[number - 1] not in self.solved[id]
        self.work[id].append((sheet, sheet[number - 1], text, is_right))

    def act(self, kind, id="", **more):
        return actions.act(self.quiz.state, Action(kind=kind, student=id, by="Staff", **more))[0]

    @rule(id=students, number=st.sampled_from([1, 2]), is_right=rightly)
    def save(self, id, number, is_right):
        text = self.text(id, number, is_right)
        if self.quiz.save(id, {str(number): text}).status_code == 200:
            self.acknowledged(id, number, text, is_right)

    @rule(id=students, is_right=rightly)
    def submit(self, id, is_right):
        page, text = self.look(id), self.text(id, 2, is_right)
        if "2" in form_of(page):
            assert self.quiz.send(id, {"2": text}, page=page).status_code == 303
            self.acknowledged(id, 2, text, is_right)

    @rule(id=students, is_right=rightly)
    def upload(self, id, is_right):
        self.serial += 1
        file = BytesIO(f"x = '{'right' * is_right} {self.serial}'".encode()), "a.py"
        if self.quiz.state.standing(id).current[2].may_answer:
            assert self.quiz.send(id, {"code_vectors.py": file}, "save").status_code == 303
            self.acknowledged(id, 3, "", is_right)

    @rule(id=students, is_right=rightly)
    def hand_in(self, id, is_right):
        if not self.solved[id]:
            texts = {number: self.text(id, number, is_right) for number in (1, 2)}
            lines = "".join(f"{number}: {text}\n" for number, text in texts.items())
            self.quiz.hand_in(id, f"sheet: {self.quiz.enrolment(id).sheet.code}\n{lines}")
            for number, text in texts.items():
                self.acknowledged(id, number, text, is_right)

    @rule(id=students)
    def reissue(self, id):
        reissue_sheet(self.quiz.folder, id)

    @rule()
    def replace_the_shared_problem(self):
        self.edition += 1
        self.quiz.rebuild(self.setting, self.problems(), ROSTER, reissue=True)

    @rule(id=students, days=st.sampled_from([1, 3]))
    def extend(self, id, days):
        self.act(ActionKind.EXTEND, id, until=DUE + timedelta(days=days))

    @rule(id=students)
    def grant(self, id):
        self.act(ActionKind.GRANT, id)

    @rule(id=students)
    def reopen(self, id):
        self.act(ActionKind.REOPEN, id)
        self.solved[id].clear()

    @rule(what=st.sampled_from(["marks", "solutions"]), back=st.booleans())
    def release(self, what, back):
        self.act(ActionKind.WITHHOLD if back else ActionKind.RELEASE, target=what)

    @rule(id=students, back=st.booleans())
    def withdraw(self, id, back):
        if back and self.withdrawals[id]:
            self.act(ActionKind.UNDO, id, undoes=self.withdrawals[id].pop()[0])
        else:
            self.withdrawals[id].append((self.act(ActionKind.WITHDRAW, id).id, len(self.work[id])))

    @rule(hours=st.sampled_from([1, 25]))
    def wait(self, hours):
        self.quiz.now += timedelta(hours=hours)

    @rule(id=students)
    def visit(self, id):
        self.look(id)

    def look(self, id):
        page = self.quiz.page(id)
        code = page.select_one(".facts").text.split("Sheet ")[1][:5]
        issued = self.quiz.enrolment(id).sheet_named(code).problems
        for section, each in zip(page.select(".problem"), issued, strict=True):
            if section.select(".solution, .true-answer"):
                self.solved[id].add(problem := (each.spec, bytes(each.given)))
                chosen = 'solutions = "on-submit"' in self.setting
                assert not any(
                    self.can_answer(other, problem) for other in ([id] if chosen else IDS)
                )
        total, score = page.select_one(".score strong"), self.expected(id)[0]
        if total and not page.select("form#answers"):
            assert float(total.text) == score
        return page

    def can_answer(self, id, problem):
        standings = zip(self.quiz.state.standing(id).current, self.sheet(id), strict=True)
        return any(each.may_answer for each, own in standings if own == problem)

    def expected(self, id):
        """The score, and the written answers that count."""
        work = self.work[id][max((count for _, count in self.withdrawals[id]), default=0) :]
        if not work:
            return None, []
        sheet = ([each for each in work if each[2]] or work)[-1][0]
        last = {problem: (text, is_right) for _, problem, text, is_right in work}
        counting = [last.get(problem, ("", False)) for problem in sheet]
        return sum(is_right for _, is_right in counting), [text for text, _ in counting]

    @invariant()
    def every_door_agrees_with_the_model(self):
        self.quiz.now += timedelta(seconds=1)
        download = self.quiz.client.get(self.quiz.link() + "gradebook/gradebook.csv")
        rows = {r["id"]: r for r in csv.DictReader(StringIO(download.data.decode("utf-8-sig")))}
        graded = {each.id: each for each in self.quiz.grade(dry_run=True).results.students}
        listed = {row.select_one("a").text: row.text for row in self.quiz.page().select("tbody tr")}
        for id in IDS:
            score, answers = self.expected(id)
            assert (graded[id].score, [part.answer for part in graded[id].parts]) == (
                score,
                answers,
            )
            assert rows[id]["score"] == ("" if score is None else str(score))
            assert re.findall(r"(\d) / 3", listed[id]) == [str(score)] * (score is not None)
            assert appeal(self.quiz.folder, id, "2")[0].endswith(
                f"{'–' if score is None else score}/3"
            )


TestWeek = Week.TestCase
TestWeek.settings = settings(max_examples=10, stateful_step_count=22)
