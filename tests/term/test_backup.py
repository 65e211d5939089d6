"""`linquiz backup`, and going on from what it wrote."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from grader.records import Event, EventKind
from tests.support import linquiz
from tests.term.support import PROBLEMS


def test_a_backup_made_while_students_work_takes_the_place_of_the_term(term):
    link, copy = term.serve().link("akim", "hw1"), term.root / "backups" / "monday"
    term.save("akim", "hw1", {"1": "7"})
    (term.folder / "hw1/extensions.csv").write_text("id,due\nbo,2030-04-01")
    record = term.site.quizzes["hw1"].record
    with ThreadPoolExecutor() as pool:
        running = pool.submit(linquiz, "backup", term.folder, "-o", copy)
        while not running.done():
            record.commit(
                lambda r: r.add(Event(kind=EventKind.OPENED, student="cy", time=term.now))
            )
        running.result()
    assert term.save("bo", "hw1", {"1": "7"}).status_code == 200
    assert "exists" in term.run("backup", term.folder, "-o", copy, code=2).stderr
    term.stop()
    shutil.rmtree(term.folder)
    copy.rename(term.folder)
    assert "1 of 3 students have a total" in term.run("grade", term.folder).stdout
    assert term.serve().link("akim", "hw1") == link
    assert term.page("akim", "hw1").select_one("textarea").text.strip() == "7"
    assert term.site.quizzes["hw1"].snapshot().extensions
    assert term.build().stdout.count("0 new sheets") == 3
    assert (term.folder / "hw1/handouts/akim/sheet.md").exists()


def test_a_damaged_quiz_is_told_of_and_the_others_are_backed_up(term):
    term.build()
    term.hand_in("akim", "hw2", {"1": "7"})
    (term.folder / "hw1/key.json").write_text("{")
    assert (
        "key.json is damaged"
        in term.run("backup", term.folder, "-o", term.root / "b", code=1).stderr
    )
    assert (term.root / "b/hw1/key.json").read_text() == "{"
    assert "1 of 3 students submitted" in term.run("grade", term.root / "b/hw2").stdout


def test_a_lone_quiz_is_backed_up_but_never_into_itself(quiz):
    quiz.build(PROBLEMS)
    before = quiz.grade(quiz.answers("1: 7"))
    assert "inside" in linquiz("backup", quiz.built, "-o", quiz.built / "b", code=2).stderr
    linquiz("backup", quiz.built, "-o", quiz.folder / "b")
    quiz.built = quiz.folder / "b"
    assert quiz.grade() == before
