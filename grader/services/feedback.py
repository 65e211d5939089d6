"""Handing feedback back without a server: as a course tool's zip, on a static site, or by mail."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from exercises.errors import InputError
from exercises.files import write_atomically
from exercises.quiz.key import Enrolment
from grader.built_quiz import BuiltQuiz
from grader.exports import publishing
from grader.exports.feedback_zip import feedback_names
from grader.exports.wheel import zip_path, zipped
from grader.policy.standing import Standing
from grader.progress import tracked
from grader.records import Release
from grader.services.state import QuizState, opened
from grader.views.feedback import handed_back_view
from templates.views import SheetView


@dataclass(frozen=True)
class Feedback:
    """What one student is handed: their marks, their worked solutions, or both."""

    standing: Standing
    view: SheetView

    @property
    def enrolment(self) -> Enrolment:
        return self.standing.policy.enrolment

    def page(self, built: BuiltQuiz, form: str = "html") -> str:
        render = built.pages.feedback if self.standing.has_work else built.pages.solution
        return render(self.view, form)


def class_feedback(state: QuizState) -> tuple[list[Feedback], list[str]]:
    """The feedback of each enrolled student who may have any, and lines on what is held back."""
    for fault in state.snapshot.faults:
        raise InputError(fault)
    ids = [each.student.id for each in state.built.key.enrolled]
    found, waiting, unsolved = [], [], []
    for own, result in zip(state.standings(ids), state.results(ids), strict=True):
        marks = [each.is_handed_back for each in own.counted]
        solutions = [each.sees_solution for each in own.counted]
        if any(marks) or any(solutions):
            found.append(Feedback(own, handed_back_view(state.built, own, result)))
        waiting += [own.student] * (own.has_work and not all(marks))
        unsolved += [own.student] * (not all(solutions))
    told, release = [], f"To end the quiz and show them: linquiz release {state.built.folder}"
    for what, held in ((Release.MARKS, waiting), (Release.SOLUTIONS, unsolved)):
        if held and state.schedule.is_out(what):
            told.append(f"An extension holds back {what} from: {', '.join(held)}")
        elif held:
            told.append(f"The {what} are not out. {release} {what}")
    return found, told


def note_handed_out(state: QuizState, feedback: Iterable[Feedback]) -> None:
    """Put on record what these students are about to see, as a visit to their page would."""
    standings = (each.standing for each in feedback)
    if events := [event for own in standings for event in own.unrecorded_sightings(own.counted)]:
        state.record.commit(lambda record: [record.add(each) for each in events])


def export_zip(folder: Path, output: Path, *, no_sandbox: bool = False) -> list[str]:
    """Write the zip that the course tool takes in bulk. Returns what to tell the instructor."""
    output = zip_path(output, "feedback.zip")
    with opened(folder, no_sandbox=no_sandbox) as state:
        built, (feedback, told) = state.built, class_feedback(state)
        tool, names = feedback_names(built.key, [each.standing for each in feedback])
        reached = {names[id]: each for each in feedback if (id := each.standing.student) in names}
        if missed := [id for each in feedback if (id := each.standing.student) not in names]:
            told.append(
                f"{tool.name.capitalize()} cannot reach these, who have no upload there that is "
                f"surely theirs: {', '.join(missed)}. Use linquiz mail --feedback, or export site."
            )
        if not reached:
            raise InputError(" ".join(["there is no feedback to put in the zip.", *told]))
        pages = _pages(built, [(each, Path(name).suffix[1:]) for name, each in reached.items()])
        content = zipped(dict(zip(reached, pages, strict=True)))
        note_handed_out(state, reached.values())
        write_atomically(output, content, private=True)
    where = (
        f"Give it to {tool.name.capitalize()}: {tool.feedback_upload}."
        if tool.feedback_upload
        else "The class has no tool that takes it in bulk, so each page has its student's id."
    )
    return [f"Wrote {output}, with feedback for {len(reached):,} of the students.", where, *told]


def export_site(folder: Path, output: Path, *, no_sandbox: bool = False) -> list[str]:
    """Write the static site, with feedback at each student's address. Returns what to tell."""
    publishing.require_apart(folder, output)
    with opened(folder, no_sandbox=no_sandbox) as state:
        feedback, told = class_feedback(state)
        pages = _pages(state.built, [(each, "html") for each in feedback])
        by_student = dict(zip((each.standing.student for each in feedback), pages, strict=True))
        note_handed_out(state, feedback)
        written = publishing.site(folder, output, by_student)
    return [*written, f"{len(feedback):,} of the students have feedback there.", *told]


def _pages(built: BuiltQuiz, work: Sequence[tuple[Feedback, str]]) -> list[bytes]:
    """Each page, in its form."""
    return [each.page(built, form).encode() for each, form in tracked(work, len(work), "Writing")]
