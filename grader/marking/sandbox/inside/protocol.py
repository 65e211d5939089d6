"""What the grader and the sandbox share: the limits, the files' names, and how a run can end."""

from dataclasses import dataclass
from enum import StrEnum

MEGABYTE = 2**20
REQUEST, REPLY, SCRATCH = "request.json", "reply.jsonl", "scratch"
READY = "ready"


@dataclass(frozen=True)
class Limits:
    """The most that a student's code may use."""

    seconds: float = 3.0  # of CPU, for one call, and for the top level of one file
    total_seconds: int = 120  # of CPU, for a whole run
    wall_seconds: float = 30.0  # by the clock, without finishing a call
    memory: int = 512 * MEGABYTE  # beyond what Python and numpy take
    disk: int = 8 * MEGABYTE  # for the scratch folder, and again for the results
    files: int = 64
    printed: int = 400  # characters kept from each call


class Ending(StrEnum):
    """Why a run's process stopped."""

    EXITED = "exited"
    CRASHED = "crashed"
    TIME = "time"
    STALLED = "stalled"
    DISK = "disk"
