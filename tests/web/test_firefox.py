"""The pages that students answer on, in Firefox, which is driven through its own Marionette."""

import os
import subprocess
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from grader.exports.publishing import site
from tests.web import test_checking
from tests.web.browsing import listening
from tests.web.support import DUE, DUE_LINES, PROBLEMS, SECOND

# Marionette picks a port, and Firefox itself calls nobody.
PREFERENCES = """
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
"""


class Firefox(Marionette):
    def find(self, selector):
        return Wait(self, 30).until(lambda _: self.find_elements(By.CSS_SELECTOR, selector))[0]

    def press(self, selector):
        self.execute_script("arguments[0].scrollIntoView({block: 'center'})", [self.find(selector)])
        self.find(selector).click()

    def shows(self, selector, text):
        read = "return document.querySelector(arguments[0])?.innerText ?? ''"
        Wait(self, 30).until(lambda _: text in self.execute_script(read, [selector]), message=text)

    def is_sound(self):
        fits = "return document.documentElement.scrollWidth <= innerWidth"
        assert self.execute_script(fits)
        run = ";window.axe.run().then(all => arguments[0](all.violations.map(each => each.id)))"
        assert self.execute_async_script(Axe().axe_script + run, sandbox=None) == []


@pytest.fixture(scope="module")
def firefox(program, tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text(PREFERENCES)
    command = [
        program("firefox-esr", "firefox"),
        "--headless",
        "--marionette",
        "--profile",
        profile,
    ]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **quiet) as process:
        try:
            port = profile / "MarionetteActivePort"
            while process.poll() is None and not (port.exists() and port.read_text()):
                time.sleep(0.1)
            browser = Firefox(port=int(port.read_text()))
            browser.start_session()
            yield browser
        finally:
            process.terminate()


def test_a_timed_quiz_is_started_checked_and_closed(serve, firefox):
    quiz = serve(test_checking.SETTINGS + "time_limit = 20", test_checking.PROBLEMS)
    firefox.set_window_rect(width=500, height=800)  # the narrowest that it allows
    with listening(quiz.app) as address:
        firefox.navigate(address + quiz.link("akim"))
        firefox.press("#start")
        firefox.shows("#clock", "left")
        firefox.find("#answer-1b").send_keys("[9 -2; -3 1]")
        firefox.find("#preview-1b mtable")
        firefox.press("#check-1")
        firefox.shows("#asides-1", "ad - bc")
        firefox.is_sound()
        quiz.now = DUE + SECOND
        firefox.find("#answer-2").send_keys("7")
        firefox.shows("#lost", "2: 7")


def test_answers_and_code_are_saved_and_submitted(serve, firefox, tmp_path, monkeypatch):
    monkeypatch.setattr("grader.web.uploads.tried", lambda asking: [])
    quiz = serve(DUE_LINES, PROBLEMS + '[[problem]]\nexercise = "code-vectors"\nparts = ["std"]')
    (code := tmp_path / "mine.py").write_text("def std(x): return 0")
    firefox.set_window_rect(width=1280, height=800)
    with listening(quiz.app) as address:
        firefox.navigate(address + quiz.link("akim"))
        firefox.find("#answer-2").send_keys("82, 91")
        firefox.press('[name="3"][value="A"]')
        firefox.find('[name="3"][value="A"]').send_keys(Keys.ENTER)
        firefox.find("#file-1").send_keys(str(code))
        firefox.shows("#code", "The server has your code_vectors.py")
        firefox.shows("#status", "Saved")
        firefox.refresh()
        firefox.press("#submit")
        firefox.shows("#status", "Submitted")
    assert quiz.typed("akim") == {"1a": "", "1b": "", "2": "82, 91", "3": "A"}
    assert [each.tries_used for each in quiz.state.standing("akim").current] == [1] * 4


def test_practice_and_an_exported_sheet_keep_what_is_typed(quiz, firefox, tmp_path):
    site(quiz.folder, tmp_path / "site")
    exported = tmp_path / "site" / "s" / quiz.enrolment("akim").secret / "index.html"
    firefox.navigate(exported.as_uri())
    firefox.find("#answer-1a").send_keys("12")
    firefox.refresh()
    firefox.shows("#progress", "1 of 4 answered")
    with listening(quiz.app) as address:
        firefox.navigate(f"{address}/practice/inverse/5")
        firefox.find("#answer-1a").send_keys("999")
        firefox.press("button.primary")
        firefox.shows(".score", "0 of 2 right")
        firefox.go_back()
        assert firefox.find("#answer-1a").get_property("value") == "999"
