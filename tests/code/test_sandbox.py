"""Each misbehaving submission is bounded, and aims only at what its test has made."""

import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from textwrap import dedent, indent

import pytest

from grader.marking.sandbox.inside import confining, file_access
from grader.marking.sandbox.inside.protocol import MEGABYTE, Limits
from grader.marking.sandbox.process import Confinement, NotRun
from grader.marking.sandbox.runner import Runner, inputs_as_text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="tests the guards of Linux")

LIMITS = Limits(seconds=0.25, memory=64 * MEGABYTE, disk=MEGABYTE)
NOTHING = inputs_as_text([()])


@pytest.fixture(scope="module", params=["system", "user"])
def runner(request):
    if request.param == "system":
        request.getfixturevalue("can_confine")
    elif os.geteuid():
        pytest.skip("only root can become another user")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COURSE_TOKEN", "in-the-grader")
        user = "nobody" if request.param == "user" else ""
        with Runner(Confinement(user=user, limits=LIMITS)) as runner:
            yield runner


@pytest.fixture(scope="module")
def unconfined():
    with Runner(Confinement(False, limits=LIMITS)) as runner:
        yield runner


def attempt(runner, body, top=""):
    """The call of a function with this body. The function after it must not suffer."""
    source = f"import os, sys\n{top}\ndef f():\n{indent(dedent(body), '    ')}\ndef g(): return 7"
    runs = runner.run({"hw.py": source}, {"f": NOTHING, "g": NOTHING})
    assert runs["g"].calls[0].value == 7
    return runs["f"].calls[-1]


def test_numpy_and_the_standard_library_work(runner):
    call = attempt(
        runner,
        """
        import heapq, statistics, fractions, json.tool, numpy as np, numpy.polynomial
        np.testing.assert_allclose(np.median(np.unique([3, 1, 3])), 2)
        return statistics.mean([1, 3]), fractions.Fraction(1, 2), np.linalg.eigvalsh(np.eye(2))
        """,
    )
    assert (call.value, call.error) == ([2, 0.5, [1, 1]], "")


@pytest.mark.parametrize(
    "deed",
    [
        "return open(KEY).read()",
        "return os.listdir(os.path.dirname(KEY))",
        "open(KEY, 'a').write('x')",
        "open(KEY + '.new', 'w').close()",
        "os.close(os.open(KEY, os.O_RDONLY | os.O_TRUNC))",
        "os.truncate(KEY, 0)",
        "os.remove(KEY)",
        "os.rename(KEY, KEY + '.new')",
        "os.chmod(KEY, 0o777)",
        "os.utime(KEY, (0, 0))",
        "os.link(KEY, 'mine')",
        "os.symlink(KEY, 'mine'); return open('mine').read()",
    ],
)
def test_files_outside_are_out_of_reach(runner, unconfined, tmp_path, deed):
    key = tmp_path / "key.json"
    key.write_text("secret")
    before = key.stat()
    assert "Error: [Errno" in attempt(runner, deed, f"KEY = {str(key)!r}").error
    assert [*tmp_path.iterdir()] == [key]
    assert (key.stat().st_ctime_ns, key.read_text()) == (before.st_ctime_ns, "secret")
    assert not attempt(unconfined, deed, f"KEY = {str(key)!r}").error  # so the guard stopped it


def test_the_references_cannot_be_imported(runner):
    root = str(Path(__file__).parents[2])
    for module in ("solutions.numeric", "exercises", "grader.marking.code", "sympy"):
        call = attempt(runner, f"sys.path += {[root, *sys.path]!r}\nimport {module}")
        assert "ModuleNotFoundError" in call.error or "PermissionError" in call.error


def test_the_environment_is_not_the_graders(runner):
    assert "COURSE_TOKEN" not in attempt(runner, "return list(os.environ)").value


@pytest.fixture
def bystander():
    with subprocess.Popen(["sleep", "60"]) as process:
        yield process
        process.kill()


@pytest.mark.parametrize(
    "deed",
    [
        "os.kill(PID, 15)",
        "return open(f'/proc/{PID}/environ').read()",
        "open(f'/proc/{PID}/mem', 'rb')",
        "import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, PID)",
        "import resource; resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
    ],
)
def test_other_processes_are_out_of_reach(runner, bystander, deed):
    assert "Error: [Errno" in attempt(runner, deed, f"PID = {bystander.pid}").error
    assert bystander.poll() is None


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_there_is_no_network(runner, unconfined, tmp_path, kind):
    family = socket.AF_UNIX if kind == "unix" else socket.AF_INET
    style = socket.SOCK_STREAM if kind == "tcp" else socket.SOCK_DGRAM
    with socket.socket(family, style) as server:
        server.bind(str(tmp_path / "s") if kind == "unix" else ("127.0.0.1", 0))
        server.setblocking(False)
        if kind == "tcp":
            server.listen()
        receive = server.accept if kind == "tcp" else lambda: server.recv(9)
        deed = f"""
            import socket
            client = socket.socket({int(family)}, {int(style)})
            client.connect({server.getsockname()!r})
            client.send(b"hello")
            """
        assert "PermissionError" in attempt(runner, deed).error
        with pytest.raises(BlockingIOError):
            receive()
        assert not attempt(unconfined, deed).error


@pytest.mark.parametrize(
    "deed",
    [
        "os.fork() or os._exit(0)",
        "import subprocess; subprocess.run(['true'])",
        "import threading; threading.Thread(target=int).start()",
        "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (99, 99))",
    ],
)
def test_it_stays_one_process_within_its_limits(runner, deed):
    assert "Error" in attempt(runner, deed).error


@pytest.mark.parametrize(
    ("deed", "told"),
    [
        ("for _ in range(10**9): pass", "Does a loop never end?"),
        ("sum(range(10**9))", "Does a loop never end?"),  # one step, which Python cannot interrupt
        ("return len(bytearray(200 * 2**20))", "MemoryError"),
        ("exit()", "SystemExit"),
        ("os._exit(0)", "ended the program"),
        ("input()", "Nobody is there"),
        ("import ctypes; ctypes.string_at(0)", "crashed"),
        ("return f()", "RecursionError"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("return range(10**6)", "far more"),
        ("x = []; x.append(x); return x", "far more"),
        ("return object()", "not numbers"),
        ("raise ValueError('\\ud800' * 10**5)", "ValueError"),
        ("os.closerange(0, 64)", "ended the program"),
    ],
)
def test_an_accident_costs_one_function(runner, deed, told):
    assert told in attempt(runner, deed).error


@pytest.mark.parametrize(
    "top",
    ["for _ in range(10**9): pass", "exit()", "os._exit(0)", "input()", "import pandas", "1 / 0"],
)
def test_an_accident_at_the_top_level_costs_nothing(runner, top):
    assert attempt(runner, "return 1", top).value == 1


def test_a_flood_of_prints_is_dropped(runner):
    call = attempt(runner, "for _ in range(50): print('x' * 10**5); os.write(1, b'x' * 10**5)")
    assert (call.error, call.printed) == ("", "x" * LIMITS.printed)


def test_a_forged_reply_is_only_data(runner):
    for forged in (b"[" * 10**5, b"\x80\x04N.", b'{"step": "called", "value": {"a": 1}}', b"\xff"):
        deed = f"""
            for descriptor in range(3, 9):
                try: os.write(descriptor, {forged!r} + b"\\n")
                except OSError: pass
            """
        assert attempt(runner, deed).error


def test_the_scratch_folder_is_small_and_is_emptied(runner):
    if runner.confinement.user:
        assert "PermissionError" in attempt(runner, "open('a', 'w')").error
        return
    assert attempt(runner, "open('a', 'w').write('x'); return os.listdir()").value == ["a"]
    assert attempt(runner, "return os.listdir()").value == []
    assert "too large" in attempt(runner, "open('a', 'wb').write(bytes(2**21))").error
    for nameless in ("open('a', 'w'); os.remove('a')", "os.open('.', os.O_TMPFILE | os.O_RDWR)"):
        assert "PermissionError" in attempt(runner, nameless).error
    many = "import time\nfor n in range(3): open(str(n), 'wb').write(bytes(2**19))\ntime.sleep(5)"
    assert "too much to disk" in attempt(runner, many).error


def test_nothing_is_left_of_the_student_before(runner):
    search = """
        import gc, numpy
        held = (each for holder in gc.get_objects() for each in gc.get_referents(holder))
        wanted = "-".join(["s", "work"])
        return hasattr(numpy, "left"), any(
            "classmate" in str(each) and wanted in str(each)
            for each in held if type(each) in (str, bytes) and len(each) < 999
        )
        """
    with Runner(Confinement(user=runner.confinement.user)) as patient:
        attempt(patient, "import numpy; numpy.left = 1; return 'classmates-work'")
        assert attempt(patient, search).value == [False, False]


def test_waiting_is_not_charged_as_cpu_time(runner):
    assert attempt(runner, "import time; time.sleep(0.4); return 1").value == 1


def test_the_clock_stops_code_that_only_waits(can_confine):
    with Runner(Confinement(limits=Limits(wall_seconds=1))) as runner:
        run = runner.run({"hw.py": "import time\ndef f(): time.sleep(20)"}, {"f": NOTHING})["f"]
    assert "waited for too long" in run.calls[0].error
    assert run.unreliable


def test_a_run_does_not_outlive_its_runner(can_confine):
    source = "import os, time\ndef f(): open(f'{os.getpid()}', 'w'); time.sleep(20)"
    with ThreadPoolExecutor() as pool:
        with Runner(Confinement()) as runner:
            attempt(runner, "return 1")
            scratch = Path(attempt(runner, "return os.getcwd()").value)
            running = pool.submit(runner.run, {"hw.py": source}, {"f": NOTHING})
            while not (pids := list(scratch.iterdir())) and not running.done():
                time.sleep(0.01)
        assert isinstance(running.exception(), NotRun)
    for _ in range(500):
        try:
            if ") Z " in Path(f"/proc/{pids[0].name}/stat").read_text():
                break
        except OSError:
            break
        time.sleep(0.01)
    else:
        pytest.fail("it is still running")
    assert not scratch.exists()


def test_threads_share_a_runner(runner):
    with ThreadPoolExecutor(2) as pool:
        calls = pool.map(lambda n: attempt(runner, f"return {n}"), range(8))
        assert [call.value for call in calls] == list(range(8))


def test_without_chroot_a_user_who_could_read_the_references_is_refused(program):
    if os.geteuid():
        pytest.skip("only root can become another user")
    # A copy of the far side, beside references that anyone may read.
    script = """
        import pathlib, shutil, tempfile
        from grader.marking.sandbox import process, runner
        with tempfile.TemporaryDirectory() as name:
            root = pathlib.Path(name)
            sandbox = "grader/marking/sandbox"
            shutil.copytree(process._ROOT / sandbox, root / sandbox)
            (root / "grader/__init__.py").touch()
            for folder in (root, root / "solutions"):
                folder.mkdir(exist_ok=True)
                folder.chmod(0o755)
            process._ROOT = root
            with runner.Runner(process.Confinement(user="nobody")) as running:
                running.run({}, {"f": "[]"})
        """
    command = [program("setpriv"), "--bounding-set=-sys_chroot", sys.executable, "-c"]
    done = subprocess.run([*command, dedent(script)], capture_output=True, text=True)
    assert "NotRun" in done.stderr
    assert "solutions, which only root should" in done.stderr


def test_a_sandbox_that_breaks_sound_code_is_refused(can_confine):
    no_files = Confinement(limits=Limits(files=3))
    with Runner(no_files) as runner, pytest.raises(NotRun, match="does not work in the sandbox"):
        attempt(runner, "return 1")


@pytest.mark.parametrize("user", ["root", "no-such-user"])
def test_an_unfit_user_is_refused(user):
    with Runner(Confinement(user=user)) as runner, pytest.raises(NotRun, match="--no-sandbox"):
        attempt(runner, "return 1")


def test_a_missing_libseccomp_is_named_with_its_cure(monkeypatch):
    pytest.importorskip("landlock", reason="only Linux uses libseccomp")
    monkeypatch.delitem(sys.modules, "pyseccomp", raising=False)
    monkeypatch.setattr("ctypes.util.find_library", lambda name: None)
    with pytest.raises(OSError, match="apt install libseccomp2"):
        confining.load_libraries()


def test_seatbelts_profile_keeps_a_path_as_text(tmp_path):
    odd = tmp_path / 'a") (allow default) ("'
    profile = file_access.seatbelt_profile(file_access.Grants([odd], [tmp_path]))
    assert profile.startswith("(version 1) (deny default)")
    assert 'a\\") (allow default) (\\""' in profile
