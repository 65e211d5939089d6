"""From a tool's roster, in any language, to the file that it imports."""

from datetime import UTC, datetime

import pytest

from exercises.errors import InputError
from exercises.quiz.model import Quiz
from grader.lms import read_roster
from grader.lms.imports import Grades, import_files
from grader.lms.times import stated_time
from grader.lms.tool import tool_named

NOW = datetime(2026, 10, 9, 12, tzinfo=UTC)
THEN = "2026-10-09 12:00:00+00:00"
CANVAS = "Student,ID,SIS Login ID,Section,{}\n  Points Possible,,,,{}\nAl,51,al,A,"
WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,{},Grade can be changed,"
    "Last modified (submission),Online text,Last modified (grade)\n"
    'Participant 7,Al,al@x.edu,Submitted,,"{}",Yes,-,{},"Monday, 5 October 2026, 2:10 PM"'
)
GERMAN = (
    "ID,Vollständiger Name,Matrikelnummer,E-Mail-Adresse,Status,Gruppe,Bewertung,{},"
    "Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),"
    'Feedback als Kommentar\nTeilnehmer/in7,Al,0042,al@x.edu,Entwurf,B,,"{}",Ja,'
    '"Montag, 5. Oktober 2026, 14:10",-,'
)


@pytest.fixture
def roster(tmp_path):
    def read(text, **options):
        (path := tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_roster(path, **options)

    return read


@pytest.fixture
def imported(roster):
    """The files' lines and the notes, when the one student has 1.5 of 2 in Quiz 1."""

    def run(text):
        found = roster(text)
        (student,) = found.students
        books = import_files(
            found.source, [Grades(Quiz("hw1", "Quiz 1"), 2, [(student, 1.5)])], NOW
        )
        files = {name: data.decode().splitlines() for name, data in books.files.items()}
        return files, " ".join(books.notes)

    return run


@pytest.mark.parametrize(
    ("text", "name", "header", "row"),
    [
        (CANVAS.format("Quiz 1 (777)", "10.00"), "canvas", "Quiz 1 (777)", "Al,51,,al,,7.5"),
        (CANVAS.format("hw1 (7)", '"1,000.00"'), "canvas", "hw1 (7)", "Al,51,,al,,750"),
        (
            "Estudiante;ID;ID de usuario de SIS;ID de inicio de sesión de SIS;Sección;Quiz 1 (7)\n"
            "Puntos posibles;;;;;20,00\nAl;51;0042;al;A;",
            "canvas",
            "Section,Quiz 1 (7)",
            "Al,51,0042,al,,15",
        ),
        (WORKSHEET.format("Maximum grade", "100.000", ""), "moodle", "Quiz 1", "al@x.edu,75"),
        (WORKSHEET.format("Maximum Grade", "4.000", "x " * 70_000), "moodle", "1", "al@x.edu,3"),
        (
            WORKSHEET.format("Maximum Grade", "100.000", ""),
            "moodle-worksheet",
            "Last modified (grade)",
            f"Participant 7,Al,75,100.000,{THEN}",
        ),
        (
            GERMAN.format("Bestwertung", "20,00"),
            "moodle-worksheet",
            "ID,Vollständiger Name,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)",
            f'Teilnehmer/in7,Al,15,"20,00",{THEN}',
        ),
        (GERMAN.format("Bestwertung", "20,00"), "moodle", "E-Mail-Adresse,Quiz 1", "al@x.edu,15"),
        (
            "Identifier,ID number,Grade,Maximum Grade,Last modified (grade)\nParticipant 7,42,,4,-",
            "moodle",
            "ID number,Quiz 1",
            "42,3",
        ),
        (
            "Apellidos,Nombre,Nombre de usuario,ID de estudiante,Último acceso,"
            "Quiz 1 [Puntos totales: 10 Puntuación] |444848\nKim,Al,al,42,,",
            "blackboard",
            "Nombre de usuario,Quiz 1 [Puntos totales: 10 Puntuación] |444848",
            "al,7.5",
        ),
        (
            "Code,Nom d'utilisateur,Nom,Prénom,Courriel,Quiz 1 Note en points <Numérique Max:8>,"
            "Indicateur de fin de ligne\n#42,#al,Kim,Al,al@x.edu,,#",
            "brightspace",
            "Nom d'utilisateur,Quiz 1 Note en points,Indicateur de fin de ligne",
            "#al,6,#",
        ),
    ],
    ids=range(11),
)
def test_scores_are_scaled_and_go_under_the_tools_own_headers(imported, text, name, header, row):
    files, notes = imported(text)
    lines = files[f"{name}.csv"]
    assert lines[0].endswith(header)
    assert (lines[-1], notes) == (row, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id\nal", "not a course tool's export"),
        ("Name,SID,Email\nAl,42,al@x.edu", "only from an autograder"),
        (CANVAS.format("Quiz 1 (7)", ""), "gives no maximum"),
        (CANVAS.format("Quiz 1 (7)", "0.00"), 'gives "0.00"'),
        (CANVAS.format("Quiz 1 (7),Quiz 1 (8)", "5,10"), "2 columns"),
        ('Username,"Quiz 1 [Total Pts: 1,000 Score] |4"\nal,', 'gives "1,000"'),
        (WORKSHEET.format("Scale", "Fail\nPass", ""), "grade it in points"),
        (GERMAN.format("Skala", "nicht bestanden\nbestanden"), "grade it in points"),
    ],
    ids=range(8),
)
def test_where_there_is_no_import_file_a_note_says_why(imported, text, cause):
    files, notes = imported(text)
    assert files == {}
    assert notes.startswith("No import file") and cause in notes


def test_scores_with_no_column_are_said_to_be_unscaled(imported):
    files, notes = imported(CANVAS.format("Quiz 11 (7)", "10"))
    assert files["canvas.csv"][1:] == ["Points Possible,,,,,2", "Al,51,,al,,1.5"]
    assert '"Quiz 1" (out of 2), so those scores are not scaled' in notes


def test_a_typed_table_with_a_row_of_points_is_not_canvass(roster):
    assert roster("Name,ID,Section,Exam (100)\nPoints possible,,,100\nAl,42,A,").source is None


def test_a_translated_worksheet_gives_the_usual_ids(roster):
    (student,) = roster(GERMAN.format("Bestwertung", "20")).students
    assert (student.id, student.name, student.section) == ("al", "Al", "B")
    assert student.identifiers == {"number": "0042", "participant": "7"}


def test_a_worksheet_that_identifies_nobody_names_the_cure(roster):
    text = "Identifier,Full name,Grade,Last modified (grade)\nParticipant 7,Al,,-"
    with pytest.raises(InputError, match="Show user identity"):
        roster(text)
    assert roster(text, columns={"id": "Identifier"}).students[0].id == "Participant 7"


def test_a_student_listed_for_each_section_is_one_student(roster):
    found = roster("email,section,extra time\nal@x.edu,A,\nbo@x.edu,A,\nal@x.edu,B,1.5").students
    assert [(s.id, s.section, s.extra_time) for s in found] == [("al", "A", 1.5), ("bo", "A", 1)]


def test_a_roster_with_no_id_has_its_headers_listed(roster):
    with pytest.raises(InputError, match="seem to be: Vorname, Nachname, Matrikel\\."):
        roster("Kurs 1\nVorname;Nachname;Matrikel\nAl;Kim;42")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Oct 5, 2026 212 PM", "2026-10-05 14:12"),
        ("Oct 5, 2026 1212 AM", "2026-10-05 00:12"),
        ("Monday, 5 October 2026, 2:10\u202fPM", "2026-10-05 14:10"),
        ("mardi 6 octobre 2026, 14:10", "2026-10-06 14:10"),
        ("mar. 7 juil. 2026 9 h 05", "2026-07-07 09:05"),
        ("28 de sept. de 2026 212 p. m.", "2026-09-28 14:12"),
        ("2026-10-05 1412", "2026-10-05 14:12"),
        ("05_10_2026 1412", None),
        ("5. marraskuuta 2026 1412", None),
        ("Feb 30, 2026 212 PM", None),
    ],
)
def test_a_time_is_read_or_left_unknown(text, expected):
    assert stated_time(text) == (expected and datetime.fromisoformat(expected))


def test_a_name_stays_one_folder_of_moodles_feedback_zip(roster):
    found = roster(WORKSHEET.format("Maximum Grade", "10", "").replace(",Al,", ",../O'A_9_<b>,"))
    name = tool_named("moodle").feedback_name(found.students[0], found.source)
    assert name == "OA 9 b_7_assignsubmission_file/feedback.html"
