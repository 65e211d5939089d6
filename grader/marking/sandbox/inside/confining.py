"""The ways to confine a run. Each prepares the server, and returns what each fork must call."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

import numpy

from grader.marking.sandbox.inside import file_access
from grader.marking.sandbox.inside.protocol import REPLY, REQUEST, SCRATCH, Limits

Enter = Callable[[], None]
_PR_SET_PDEATHSIG = 1


def load_libraries() -> None:
    """Import what confines a process on Linux, while site-packages is still within reach."""
    import_module("landlock")
    try:
        import_module("pyseccomp")
    except (OSError, RuntimeError):
        raise OSError(
            "the library libseccomp is missing. Install it, as with `apt install libseccomp2`"
        ) from None


def confine_by_system(home: Path, limits: Limits) -> Enter:
    """Confinement by Landlock and seccomp on Linux, or by Seatbelt on macOS."""
    if sys.platform not in ("linux", "darwin"):
        raise OSError("only Linux and macOS can confine a process")
    scratch, nowhere = home / SCRATCH, Path(os.devnull)
    readable = [*_libraries(), scratch, nowhere, home / REQUEST]
    grants = file_access.Grants(readable, writable=[scratch, nowhere, home / REPLY])
    cap = limit_only(home, limits)
    if sys.platform == "linux":
        filter_calls = _call_filter(writing=True)
        file_access.apply_landlock(grants)  # once, since every fork inherits it
        return _chained(cap, filter_calls)
    profile = file_access.seatbelt_profile(grants)
    return _chained(cap, _forbid_processes, lambda: file_access.apply_seatbelt(profile))


def confine_as_user(home: Path, limits: Limits, name: str) -> Enter:
    """Confinement by seccomp and the rights of an unprivileged user, who may write nowhere."""
    if sys.platform != "linux" or os.geteuid() != 0:
        raise OSError(f"only root on Linux can run code as the user {name}")
    import pwd

    try:
        user = pwd.getpwnam(name)
    except KeyError:
        raise OSError(f"there is no user {name}") from None
    if 0 in (user.pw_uid, user.pw_gid):
        raise OSError(f"{name} has the rights of root")
    references = str(Path(__file__).parents[4] / "solutions")

    def become_user() -> None:
        root = _chroot_to_standard_library()
        os.setgroups([])
        os.setgid(user.pw_gid)
        os.setuid(user.pw_uid)
        if os.access(references.removeprefix(root), os.X_OK):
            raise OSError(f"{name} can read {references}, which only root should")
        if not os.access(os.__file__.removeprefix(root), os.R_OK):
            raise OSError(f"{name} cannot read Python's standard library")

    return _chained(limit_only(home, limits), become_user, _call_filter(writing=False))


def limit_only(home: Path, limits: Limits) -> Enter:
    """Limits on time, memory and files, which stop accidents but confine nothing."""
    if sys.platform == "win32":
        return _chained()
    import resource

    caps = {
        resource.RLIMIT_CPU: limits.total_seconds,
        resource.RLIMIT_FSIZE: limits.disk,
        resource.RLIMIT_NOFILE: limits.files,
        resource.RLIMIT_CORE: 0,
    }
    if sys.platform == "linux":  # macOS has no limit on memory
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        caps[resource.RLIMIT_AS] = pages * resource.getpagesize() + limits.memory

    def cap() -> None:
        for which, most in caps.items():
            if (inherited := resource.getrlimit(which)[1]) != resource.RLIM_INFINITY:
                most = min(most, inherited)
            resource.setrlimit(which, (most, most))

    return cap


def _chained(*steps: Enter) -> Enter:
    def enter() -> None:
        for step in steps:
            step()

    return enter


def _libraries() -> Iterator[Path]:
    """The paths of numpy and the standard library, less the site-packages within it."""
    yield Path(numpy.__file__).parent
    for folder in filter(Path.is_dir, map(Path, sys.path)):
        for entry in folder.iterdir():
            if entry.exists() and not entry.name.endswith("-packages"):
                yield entry


def _call_filter(*, writing: bool) -> Enter:
    from grader.marking.sandbox.inside.syscalls import allowlist

    rules, prctl = allowlist(writing=writing), ctypes.CDLL(None).prctl
    return _chained(lambda: prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL)), rules.load)


def _forbid_processes() -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))


def _chroot_to_standard_library() -> str:
    """Make the standard library the root folder. Returns the prefix that paths have lost."""
    folder = str(Path(os.__file__).parent)
    try:
        os.chroot(folder)
    except PermissionError:  # a container may withhold this even from root
        return ""
    os.chdir("/")
    packages = (vars(module).get("__path__") for module in sys.modules.values())
    for paths in (sys.path, *(each for each in packages if isinstance(each, list))):
        paths[:] = [path.removeprefix(folder) or "/" for path in paths]
    return folder
