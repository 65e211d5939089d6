"""quiz + roster → key → sheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from exercises.catalogue import wording_of
from exercises.errors import InputError
from exercises.files import write_if_changed
from exercises.pictures import with_pictures
from exercises.quiz.dealing import Dealer, Order
from exercises.quiz.file import QuizFile, read_quiz
from exercises.quiz.key import Enrolment, Key, load_key, save_key
from exercises.quiz.problem import ExerciseLoader, Problems
from exercises.quiz.revising import empty_key, enrol, order_for, recognised, revise
from exercises.students import Roster, Student
from grader.built_quiz import OWN_PAGES, BuiltQuiz, locked, require_built
from grader.course import course_of, is_term, term_of
from grader.exports.handouts import FORMATS, student_files, write_handouts, write_student
from grader.exports.links import write_student_links
from grader.parallel import parallel_map
from grader.progress import tracked
from grader.services.actions import require_unadjusted
from grader.services.state import opened
from templates.pages import Pages

_DRAWS_A_WORKER = 400


@dataclass(frozen=True)
class Built:
    key: Key
    dealt: int  # new sheets
    warnings: list[str]


def build(
    quiz_path: Path,
    roster: Roster | None,
    folder: Path,
    *,
    formats: Sequence[str] = FORMATS,
    base_url: str | None = None,
    reissue: bool = False,
) -> Built:
    """Build a lone quiz, with its links. With no roster, the class stays as it is."""
    if is_term(folder) or term_of(folder):
        raise InputError(
            f"{folder} belongs to a term. Name {quiz_path.name} in the course file, and build "
            "that, so that the quiz gets its group's settings."
        )
    is_built = (folder / "key.json").exists()
    before = [each.student for each in load_key(folder).students] if is_built else []
    built = build_quiz(read_quiz(quiz_path), roster, folder, formats, base_url, reissue)
    with locked(folder):
        write_student_links(folder, course_of(load_key(folder)))
    built.warnings.extend(lost_extra_time(before, roster) if roster else [])
    return built


def lost_extra_time(before: list[Student], roster: Roster) -> list[str]:
    """A warning if the roster takes away extra time, as a fresh export from a course tool does."""
    had = {each.id for each in before if each.extra_time > 1}
    now = recognised(before, roster) if had else []
    lost = ", ".join(each.id for each in now if each.id in had and each.extra_time == 1)
    cure = "If they should keep it, put it in the roster's extra_time column and build again."
    return [f"No longer with extra time: {lost}. {cure}"] if lost else []


def build_quiz(
    file: QuizFile,
    roster: Roster | None,
    folder: Path,
    formats: Sequence[str],
    base_url: str | None,
    reissue: bool,
) -> Built:
    """Issue the missing sheets, and write the handouts that are out of date."""
    own_pages = file.path.parent / "templates"
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        key = _key_for(file, folder, roster)
        loader = ExerciseLoader(folder, file.loader.sources)
        before = key.current
        changes = revise(key, file.quiz, file.specs, loader)
        if changes and not reissue:
            raise InputError(
                f"{file.path} would alter the sheets issued in {folder}: {'; '.join(changes)}. "
                "Undo that, or add --reissue to give everyone a new sheet."
            )
        if changes:
            replaced = [n for n, old in enumerate(before, 1) if old not in key.current]
            with opened(folder, dry_run=True) as state:
                require_unadjusted(state, replaced)
        if roster:
            enrol(key, roster)
        if base_url is not None:
            key.base_url = base_url.rstrip("/")
        orders = [order for each in key.students if (order := order_for(key, each))]
        warnings = deal(key, loader, orders) + _unequal_points(key)
        _rehearse(key, loader, Pages(own_pages if own_pages.is_dir() else None), formats)

        # What the key needs comes before it, and the sheets after: no sheet exists without its key.
        _copy_custom(file, own_pages, folder)
        save_key(folder, key)
        write_handouts(BuiltQuiz(folder, key), formats)
    return Built(key, len(orders), warnings)


def reissue_sheet(folder: Path, student: str) -> tuple[Enrolment, list[str]]:
    """Give one student new numbers. Their old sheet stays in the key. Returns any warnings too."""
    require_built(folder)
    with locked(folder):
        built = BuiltQuiz(folder)
        enrolment = built.find(student)
        problems = built.problems.of(enrolment.sheet)
        with opened(folder, dry_run=True) as state:
            drawn = (each.number for each in problems if each.spec.is_drawn)
            require_unadjusted(state, drawn, enrolment.student.id)
        handout = folder / "handouts" / enrolment.folder
        formats = [form for form in FORMATS if (handout / f"sheet.{form}").exists()] or FORMATS
        # What the class shares stays as it is, with its answers and its order of options.
        pairs = zip(problems, built.key.current, strict=False)
        kept = {
            p.number - 1: p.issued for p, at in pairs if p.issued.spec == at and not p.spec.is_drawn
        }
        order = Order(enrolment.student.id, len(enrolment.sheets), kept)
        warnings = deal(built.key, built.loader, [order])
        save_key(folder, built.key)
        write_student(built, formats, order.student)
    return enrolment, warnings


def _key_for(file: QuizFile, folder: Path, roster: Roster | None) -> Key:
    if not (folder / "key.json").exists():
        for name in ("submissions.sqlite", "links.csv", "handouts"):
            if (folder / name).exists():
                raise InputError(
                    f"{folder} has {name} but no key.json, so sheets may have been issued. Restore "
                    "the key from a backup, or build into another folder."
                )
        if roster is None:
            raise InputError("say who the sheets are for, with --roster FILE or --variants N.")
        return empty_key(file.quiz)
    key = load_key(folder)
    if key.quiz.id != file.quiz.id:
        raise InputError(
            f'{folder} holds the quiz "{key.quiz.id}", not "{file.quiz.id}". Give each quiz its '
            "own folder."
        )
    return key


def deal(key: Key, loader: ExerciseLoader, orders: list[Order]) -> list[str]:
    """Add the ordered sheets to the key. Returns a warning for each exercise that ran out."""
    if not orders:
        return []
    dealer = Dealer(key, loader)
    enrolments = {each.student.id: each for each in key.students}
    share = max(1, _DRAWS_A_WORKER // len(key.current))
    draws = tracked(
        parallel_map(dealer.deck.first_draws, orders, share=share), len(orders), "Drawing"
    )
    for order, drawn in zip(orders, draws, strict=True):
        dealer.deal(enrolments[order.student], order, drawn)
    return [
        f"Problem {number} ({', '.join(key.specs[key.current[number - 1]].exercise)}) has too few "
        "different problems for this class, so some students share one. Other options may give "
        "more."
        for number in dealer.repeated
    ]


def _unequal_points(key: Key) -> list[str]:
    sheets = [each.sheet for each in key.enrolled]
    return [
        f"Problem {place + 1} has more parts for some students than for others. Set its `points`, "
        "so that it is worth the same to all."
        for place, index in enumerate(key.current)
        if key.specs[index].points is None
        and len({len(sheet.problems[place].parts) for sheet in sheets}) > 1
    ]


def _rehearse(key: Key, loader: ExerciseLoader, pages: Pages, formats: Sequence[str]) -> None:
    """Set out each exercise once, so that an author's error shows before anything changes."""
    problems = Problems(key, loader)
    seen: set[tuple[int, str]] = set()
    for enrolment in key.students:
        uses = {(issued.spec, issued.exercise) for issued in enrolment.sheet.problems}
        if not enrolment.dropped and not uses <= seen:
            seen |= uses
            student_files(pages, key.quiz, enrolment, problems.of(enrolment.sheet), formats)


def _copy_custom(file: QuizFile, own_pages: Path, folder: Path) -> None:
    copies: dict[Path, Path] = {}
    for name, source in file.loader.sources.items():
        copies[folder / name] = source
        copies[wording_of(folder / name)] = wording_of(source)
        copies |= {folder / "custom" / each.name: each for each in source.parent.glob("_*.md.j2")}
    for source in own_pages.rglob("*"):
        if source.suffix in (".j2", ".css", ".js"):
            copies[folder / OWN_PAGES / source.relative_to(own_pages)] = source
    for copy, source in copies.items():
        content = source.read_bytes()
        if copy.parent.name == "custom" and copy.name.endswith(".md.j2") and b"![" in content:
            content = with_pictures(content.decode(), source.parent).encode()
        write_if_changed(copy, content)
    for stale in (folder / OWN_PAGES).rglob("*"):
        if stale.is_file() and stale not in copies:
            stale.unlink()
