"""QTI 1.2 for Canvas's Classic Quizzes: a group for each problem, with an item for each variant."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from urllib.parse import quote
from xml.etree.ElementTree import Element

from exercises.quiz.model import Quiz
from grader.built_quiz import digest
from grader.exports.banks.elements import add, decimal, with_files_apart
from grader.exports.banks.questions import Abilities, Gap, Pool, Question
from grader.exports.wheel import zipped
from grader.exports.xml_file import xml_file
from templates.markup import with_tex

ABILITIES = Abilities(mixes_boxes=False, places=4)
NEXT_STEP = (
    "Import it under Settings, Import Course Content, as a QTI .zip file. The problems' points are"
)
_LONGEST = 16_384  # characters of a question; Canvas puts a notice in place of a longer one
_BLANK = "linquizpart"


def fit(pool: Pool) -> None:
    """Take out of the pool what Canvas would not show, and note what it marks otherwise."""
    texts = (with_files_apart(_text(each), lambda *_: "x" * 99) for each in pool.questions)
    fitting = [q for q, text in zip(pool.questions, texts, strict=True) if len(text) <= _LONGEST]
    if lost := len(pool.questions) - len(fitting):
        pool.notes.append(f"{pool.number} has {lost} variants left out: they are too long.")
    pool.questions = fitting
    if any(len({gap.points for gap in each.gaps}) > 1 for each in fitting):
        pool.notes.append(f"{pool.number} shares its points equally: Canvas weighs parts alike.")
    if any(_is_several(gap) for each in fitting for gap in each.gaps):
        pool.notes.append(f"{pool.number} gives partial credit, as Canvas does for every option.")


def bank(quiz: Quiz, pools: Sequence[Pool]) -> bytes:
    """The zip to import."""
    return _Package(quiz).zip(pools)


class _Package:
    def __init__(self, quiz: Quiz) -> None:
        # Importing a known ident overwrites that question, so another draw gets other idents.
        self._quiz, self._ident = quiz, f"q{digest(quiz.id, quiz.title, quiz.seed)}"
        self._files: dict[str, bytes] = {}

    def zip(self, pools: Sequence[Pool]) -> bytes:
        paths = [f"{self._ident}/{name}.xml" for name in (self._ident, "assessment_meta")]
        documents = dict(zip(paths, [self._assessment(pools), self._settings(pools)], strict=True))
        documents["imsmanifest.xml"] = self._manifest(*paths)
        return zipped(
            {path: xml_file(root).encode() for path, root in documents.items()} | self._files
        )

    def _assessment(self, pools: Sequence[Pool]) -> Element:
        root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
        assessment = add(root, "assessment", ident=self._ident, title=self._quiz.title)
        groups = add(assessment, "section", ident="root_section")
        for pool in pools:
            ident, title = f"{self._ident}_{pool.number}", f"Problem {pool.number}"
            group = add(groups, "section", ident=ident, title=title)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", 1)
            add(selection, "selection_extension/points_per_item", decimal(pool.points))
            for variant, question in enumerate(pool.questions, 1):
                item = add(
                    group, "item", ident=f"{ident}_{variant}", title=f"{title}, variant {variant}"
                )
                self._fill(item, question, pool.points)
        return root

    def _settings(self, pools: Sequence[Pool]) -> Element:
        root = Element(
            "quiz", identifier=self._ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0"
        )
        add(root, "title", self._quiz.title)
        add(root, "description", self._html(with_tex(self._quiz.instructions)))
        add(root, "quiz_type", "assignment")
        add(root, "points_possible", decimal(sum(each.points for each in pools)))
        add(root, "shuffle_answers", "false")  # the text names options by their letters
        add(root, "allowed_attempts", 1)
        add(root, "scoring_policy", "keep_highest")
        add(root, "show_correct_answers", "false")
        add(root, "hide_results", "always")  # or the first to finish would have the solutions
        return root

    def _manifest(self, assessment: str, settings: str) -> Element:
        space = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
        root = Element("manifest", identifier=f"{self._ident}_manifest", xmlns=space)
        metadata = add(root, "metadata")
        add(metadata, "schema", "IMS Content")
        add(metadata, "schemaversion", "1.1.3")
        add(root, "organizations")
        resources, meta = add(root, "resources"), f"{self._ident}_meta"
        resource = add(resources, "resource", identifier=self._ident, type="imsqti_xmlv1p2")
        add(resource, "file", href=assessment)
        add(resource, "dependency", identifierref=meta)
        others = {settings: (meta, "associatedcontent/imscc_xmlv1p1/learning-application-resource")}
        others |= {path: (f"f{digest(path)}", "webcontent") for path in self._files}
        for path, (ident, kind) in others.items():
            add(
                add(resources, "resource", identifier=ident, type=kind, href=path),
                "file",
                href=path,
            )
        return root

    def _fill(self, item: Element, question: Question, points: float) -> None:
        metadata = add(item, "itemmetadata/qtimetadata")
        for label, entry in (
            ("question_type", _type(question)),
            ("points_possible", decimal(points)),
        ):
            add(field := add(metadata, "qtimetadatafield"), "fieldlabel", label)
            add(field, "fieldentry", entry)
        presentation, processing = add(item, "presentation"), add(item, "resprocessing")
        self._add_html(presentation, _text(question))
        add(
            processing,
            "outcomes/decvar",
            varname="SCORE",
            vartype="Decimal",
            minvalue="0",
            maxvalue="100",
        )
        self._feedback(item, processing, "general", question.solution).append(Element("other"))
        gap = question.gaps[0]
        if gap.choices:
            for number in range(len(question.gaps)):
                self._choices(item, question, number)
            return
        box = add(presentation, "response_str", ident="response1", rcardinality="Single")
        add(
            add(box, "render_fib", fibtype="Decimal" if gap.boxes else "String"),
            "response_label",
            ident="answer1",
        )
        if gap.boxes:  # with no named mistake, since Canvas takes every range as right
            value, tolerance = gap.boxes[0][0].right
            condition = _scoring(processing, "Set", 100)
            add(condition, "vargte", decimal(value - tolerance), respident="response1")
            add(condition, "varlte", decimal(value + tolerance), respident="response1")

    def _choices(self, item: Element, question: Question, number: int) -> None:
        """One part's options: as they are if it is the only part, and else a list of letters."""
        _, presentation, processing, *_ = item
        gap, is_alone = question.gaps[number], len(question.gaps) == 1
        ident = "response1" if is_alone else f"response_{_BLANK}{number}x"
        response = add(presentation, "response_lid", ident=ident)
        response.set("rcardinality", "Multiple" if _is_several(gap) else "Single")
        if not is_alone:
            add(response, "material/mattext", ident.removeprefix("response_"))
        labels = add(response, "render_choice")
        idents = {
            f"{item.get('ident')}_{number}{letter}": (letter, choice)
            for letter, choice in zip(ascii_uppercase, gap.choices, strict=False)
        }
        for own, (letter, choice) in idents.items():
            label = add(labels, "response_label", ident=own)
            if is_alone:
                self._add_html(label, choice.text)
            else:
                add(label, "material/mattext", letter, texttype="text/plain")
            if choice.advice:
                add(
                    self._feedback(item, processing, own, choice.advice),
                    "varequal",
                    own,
                    respident=ident,
                )
        condition = _scoring(processing, "Set" if is_alone else "Add", 100 / len(question.gaps))
        condition = add(condition, "and") if _is_several(gap) else condition
        for own, (_, choice) in idents.items():
            if choice.is_right or _is_several(gap):
                add(
                    condition,
                    "varequal" if choice.is_right else "not/varequal",
                    own,
                    respident=ident,
                )

    def _feedback(self, item: Element, processing: Element, ident: str, html: str) -> Element:
        """Add feedback. Returns the empty condition under which it is shown."""
        self._add_html(add(add(item, "itemfeedback", ident=f"{ident}_fb"), "flow_mat"), html)
        rule = add(processing, "respcondition", **{"continue": "Yes"})
        condition = add(rule, "conditionvar")
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=f"{ident}_fb")
        return condition

    def _add_html(self, parent: Element, html: str) -> None:
        add(parent, "material/mattext", self._html(html), texttype="text/html")

    def _html(self, html: str) -> str:
        def place(name: str, content: bytes) -> str:
            self._files[f"images/{name}"] = content
            return f"%24IMS-CC-FILEBASE%24/images/{quote(name)}"

        return with_files_apart(str(html), place)


def _scoring(processing: Element, action: str, percent: float) -> Element:
    """Add a rule that gives a score. Returns its empty condition."""
    rule = add(processing, "respcondition", **{"continue": "No" if action == "Set" else "Yes"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", decimal(percent), action=action, varname="SCORE")
    return condition


def _is_several(gap: Gap) -> bool:
    return sum(each.is_right for each in gap.choices) > 1


def _type(question: Question) -> str:
    gap = question.gaps[0]
    if len(question.gaps) > 1:
        return "multiple_dropdowns_question"
    if gap.choices:
        return "multiple_answers_question" if _is_several(gap) else "multiple_choice_question"
    return "numerical_question" if gap.boxes else "essay_question"


def _text(question: Question) -> str:
    if len(question.gaps) == 1:
        return question.text + question.gaps[0].prompt
    return "".join(_with_drop_downs(question))


def _with_drop_downs(question: Question) -> Iterator[str]:
    """A drop-down cannot show mathematics, so the options are in the text, and it has letters."""

    def as_text(html: str) -> str:
        return html.replace(f"[{_BLANK}", f"[&#8288;{_BLANK}")

    yield as_text(question.text)
    for number, gap in enumerate(question.gaps):
        pairs = zip(ascii_uppercase, gap.choices, strict=False)
        options = "".join(f"<p><b>{letter}.</b> {choice.text}</p>" for letter, choice in pairs)
        yield as_text(f"<p><b>{gap.label}</b></p>{gap.prompt}{options}")
        yield f"<p>Answer to {gap.label}: [{_BLANK}{number}x]</p>"
