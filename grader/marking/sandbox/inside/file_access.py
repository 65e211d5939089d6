"""Limiting which files a process can reach: by Landlock on Linux, and by Seatbelt on macOS."""

import ctypes
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Grants:
    """The files and folders that stay within reach."""

    readable: Sequence[Path]
    writable: Sequence[Path]


def apply_landlock(grants: Grants) -> None:
    """Confine this process, and all that it forks, to the grants."""
    from landlock import FSAccess, Ruleset

    rules = Ruleset()
    for path in grants.readable:
        rules.allow(path, rules=FSAccess.READ_FILE | FSAccess.READ_DIR * path.is_dir())
    for path in grants.writable:
        writing = FSAccess.all_file() & (FSAccess.WRITE_FILE | FSAccess.TRUNCATE)
        rules.allow(path, rules=writing | FSAccess.MAKE_REG * path.is_dir())
    rules.apply()


def seatbelt_profile(grants: Grants) -> str:
    """The profile that denies all but the grants, and with that the network and new processes."""

    def places(paths: Sequence[Path]) -> str:
        quoted = (json.dumps(str(path.resolve()), ensure_ascii=False) for path in paths)
        return " ".join(f"(subpath {each})" for each in quoted)

    system = [Path("/usr/lib"), Path("/System/Library"), Path("/dev/urandom")]
    return (
        "(version 1) (deny default) (allow sysctl-read) (allow file-read-metadata) "
        f"(allow file-read* file-map-executable {places([*system, *grants.readable])}) "
        f"(allow file-write* {places(grants.writable)})"
    )


def apply_seatbelt(profile: str) -> None:
    """Confine this process by the profile."""
    reason = ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(profile.encode(), ctypes.c_uint64(0), ctypes.byref(reason)):
        raise OSError(f"Seatbelt refused: {(reason.value or b'').decode(errors='replace')}")
