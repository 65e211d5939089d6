"""Firefox, driven through its own Marionette."""

import os
import subprocess
import time
from contextlib import contextmanager, suppress

from axe_playwright_python.sync_playwright import Axe
from marionette_driver import By, Wait
from marionette_driver.errors import TimeoutException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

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

    def enter(self, selector):
        self.find(selector).send_keys(Keys.ENTER)

    def shows(self, selector, text):
        read = "return document.querySelector(arguments[0])?.innerText ?? ''"
        with suppress(TimeoutException):
            Wait(self, 30).until(lambda _: text in self.execute_script(read, [selector]))
        assert text in self.execute_script(read, [selector]), self.find("main").text

    def is_sound(self):
        fits = "return document.documentElement.scrollWidth <= innerWidth"
        assert self.execute_script(fits)
        run = ";window.axe.run().then(all => arguments[0](all.violations.map(each => each.id)))"
        assert self.execute_async_script(Axe().axe_script + run, sandbox=None) == []


@contextmanager
def running(program, profile):
    (profile / "user.js").write_text(PREFERENCES)
    command = [
        program,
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
