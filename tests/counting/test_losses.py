"""A record or a key that has gone missing never passes for no work."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from exercises.errors import InputError
from tests.support import linquiz


def refusal(*arguments):
    said = linquiz(*arguments, code=2).stderr
    assert "backup" in said
    assert "delete" not in said.lower()
    return said


@pytest.mark.parametrize("harm", ["delete", "empty", "older"])
def test_every_command_refuses_a_record_that_lacks_work(quiz, harm):
    record = quiz.folder / "submissions.sqlite"
    older = record.read_bytes()  # as without its write-ahead log
    quiz.save("akim", {"2": "82, 91"})
    quiz.stop()
    record.unlink()
    if harm != "delete":
        record.write_bytes(older if harm == "older" else b"")
    for command in (["grade"], ["grade", "--dry-run"], ["serve", "--port", "0"]):
        assert "lacks work" in refusal(command[0], quiz.folder, *command[1:])
    refusal("appeal", quiz.folder, "akim")
    assert not (quiz.folder / "results").exists()
    linquiz("grade", quiz.folder, "--accept-loss")
    linquiz("grade", quiz.folder)


@pytest.mark.parametrize("name", ["submissions.sqlite", "submissions.sqlite-wal"])
def test_a_server_whose_record_is_deleted_says_so_and_keeps_a_copy(quiz, name):
    quiz.save("akim", {"2": "82, 91"})
    link, body = quiz.link("bo"), {"sheet": quiz.enrolment("bo").sheet.code, "edits": {}}
    (quiz.folder / name).unlink()
    reply = quiz.client.post(link + "save", json=body)
    assert reply.status_code == 500
    assert "nothing new is being saved" in reply.json["error"]
    assert str(quiz.folder) not in reply.text
    assert "submissions.rescued.sqlite" in quiz.page().text
    quiz.stop()
    for left in quiz.folder.glob("submissions.sqlite*"):
        left.unlink()
    (quiz.folder / "submissions.rescued.sqlite").rename(quiz.folder / "submissions.sqlite")
    assert quiz.scores()["akim"] == 1


@pytest.mark.parametrize("name", [".", "key.json"])
def test_a_server_saves_nothing_while_its_folder_or_key_is_away(quiz, tmp_path, name):
    quiz.save("akim", {"2": "82, 91"})
    (place := quiz.folder / name).rename(tmp_path / "away")
    assert quiz.save("akim", {"3": "A"}).status_code == 500
    (tmp_path / "away").rename(place)
    assert quiz.save("akim", {"3": "A, C"}).status_code == 200
    assert quiz.scores()["akim"] == 2


def test_sheets_whose_key_is_lost_are_not_built_over(quiz):
    quiz.stop()
    for name in ("key.json", "submissions.sqlite"):
        (quiz.folder / name).unlink()
    with pytest.raises(InputError, match="Restore the key"):
        quiz.rebuild()
    refusal("grade", quiz.folder)


def test_a_key_that_is_older_than_the_record_is_refused(quiz, tmp_path):
    shutil.copy(quiz.folder / "key.json", tmp_path)
    linquiz("reissue", quiz.folder, "akim")
    quiz.save("akim", {"2": "82, 91"})
    shutil.copy(tmp_path / "key.json", quiz.folder)
    assert "Restore the key" in linquiz("grade", quiz.folder, code=2).stderr


def test_a_record_is_one_file_again_after_serving(quiz):
    quiz.save("akim", {"2": "82, 91"})
    quiz.stop()
    assert [each.name for each in quiz.folder.glob("submissions*")] == ["submissions.sqlite"]
    with closing(sqlite3.connect(quiz.folder / "submissions.sqlite")) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)
