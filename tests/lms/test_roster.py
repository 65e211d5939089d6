import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.errors import InputError
from exercises.quiz.revising import enrol
from exercises.students import Directory, Roster, Student, folder_name
from grader.lms import read_roster
from tests.submissions.support import IDS, ROSTERS, key_for

SAMPLES = sorted(path.name for path in ROSTERS.iterdir())
NAMES = ["Zoë Ångström", "Alex Kim", "Alex Kim", "José Núñez García", "Siobhán O'Rourke", "小明 王"]


@pytest.fixture
def typed(tmp_path):
    def read(text, encoding="utf-8", **options):
        (path := tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return read_roster(path, **options).students

    return read


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_sample_gives_the_same_six(sample):
    roster = read_roster(ROSTERS / sample, mail_domain="@example.edu")
    expected = [(id, name, f"{id}@example.edu") for id, name in zip(IDS, NAMES, strict=True)]
    assert [(each.id, each.name, each.email) for each in roster.students] == expected
    assert roster.students[0].identifiers["number"] == "00412907"
    assert sample.startswith(roster.source.tool)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_later_roster_never_changes_an_id(sample):
    numbers = ["412907", "20260114", "20260115", "20251873", "20249050", "20263321"]
    key = key_for(Roster([Student(number) for number in numbers]))
    enrol(key, read_roster(ROSTERS / sample))
    assert {each.student.id for each in key.students if not each.dropped} == set(numbers)
    assert Directory(each.student for each in key.students).find("AKim2").id == "20260115"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,name\n007,Zoë Å\n", "utf-8"),
        ("```csv\nid,name\n# late adds\n007,Zoë Å\0\n```", "utf-8"),
        ("Name;Student ID\r\nZoë Å;007\r\n;\r\n", "cp1252"),
        ("STAT 101, autumn\n\n ID \tFirst name\tSurname\n007\t Zoë\tÅ\n", "utf-16"),
        ('sep=,\rid, name\r="007", "Zoë Å"\rTotal,1', "utf-8-sig"),
        ("student,name,role\n'007,Zoë Å,Student\n8,Al,TA\n9,Bo,Non-editing teacher", "utf-8"),
    ],
)
def test_typed_by_hand(typed, text, encoding):
    assert typed(text, encoding) == [Student("007", "Zoë Å")]


def test_columns_named_by_hand(typed):
    columns = {"id": "matrikel", "first": "Vorname", "last": "Nachname", "email": "E-Mail-Adresse"}
    students = typed("Vorname;Nachname;Matrikel;E-Mail-Adresse\nA;B;01;a@b.de", columns=columns)
    assert students == [Student("01", "A B", "a@b.de")]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["Class list"], [], ["ID", "Name"], ["007", "Zoë"], [20260114, "Al"]):
        sheet.append(row)
    book.save(path := tmp_path / "roster.xlsx")
    assert read_roster(path).students == [Student("007", "Zoë"), Student("20260114", "Al")]


def test_addresses_that_start_alike_stay_whole(typed):
    assert [each.id for each in typed("email\na@x.edu\na@y.edu\nb@x.edu")] == [
        "a@x.edu",
        "a@y.edu",
        "b",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id\nal\nbo\nAl", 'rows 2 and 4 have the same id, "Al"'),
        ("id,email\n1,a@x.edu\n2,A@x.edu", "same address"),
        ("id,name\n1,Al\n,Bo", r'row 3 \("Bo"\) has no id'),
        ("id,name\n1,Kim, Alex", "row 2 has more cells"),
        ('id,name\n1,"Kim\n2,Bo', "line 2: a cell has no end"),
        ("id\n2.03E+07", "has rounded"),
        ("al,Al\nbo,Bo", "--column id=HEADER"),
        ("id,name\n", "no students"),
        ("", "no rows"),
        ("PK\x03\x04junk", "workbook"),
    ],
)
def test_faults_name_their_cause(typed, text, message):
    with pytest.raises(InputError, match=message):
        typed(text)


def test_the_directory_never_guesses():
    first = Student("007", "Al", "same@x.edu", {"canvas": "55555", "number": "11111"})
    second = Student("7", "Bo", "same@x.edu", {"canvas": "11111"})
    directory = Directory([first, second])
    assert [directory.find(text) for text in ("007", "7", "07")] == [first, second, None]
    assert directory.find("same@x.edu") is None
    assert (directory.find("11111"), directory.find_by("canvas", "11111")) == (first, second)
    assert (directory.recognise(first), directory.recognise(second)) == (first, second)
    assert directory.recognise(Student("55555")) is None
    assert (
        directory.recognise(Student("7", identifiers={"number": "11111", "canvas": "11111"}))
        is None
    )
    assert directory.recognise(Student("7", "Cy", "cy@x.edu")) is None


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("aAcon./\\:é ", min_size=1) | st.text(min_size=1), unique_by=str.casefold))
def test_folder_names_are_safe_and_distinct(ids):
    taken = set()
    for id in ["NUL", "com1.x", "..", "x" * 300, *ids]:
        name = folder_name(id, taken)
        assert name.casefold() not in {each.casefold() for each in taken}
        assert set(name).isdisjoint('<>:"/\\|?* \0') and name == name.strip(".")
        assert name.split(".")[0].lower() not in ("nul", "con", "com1") and len(name.encode()) < 80
        taken.add(name)
