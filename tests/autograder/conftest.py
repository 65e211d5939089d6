import shutil
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.autograder.support import CODE, WRITTEN, built


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    return built(tmp_path_factory.mktemp("written"), WRITTEN)


@pytest.fixture
def quiz(original, tmp_path):
    return shutil.copytree(original, tmp_path / "quiz")


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """Written answers and code. No test changes it."""
    return built(tmp_path_factory.mktemp("lab"), WRITTEN + CODE)


@pytest.fixture(scope="session")
def installed():
    """A new environment with this wheel, which borrows only the dependencies from ours."""

    def install(wheel, folder):
        venv.create(folder, symlinks=sys.platform != "win32")
        paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
        with ZipFile(wheel) as archive:
            archive.extractall(paths["purelib"])
        Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        return Path(paths["scripts"], "python")

    return install
