"""Course tools' files: rosters in, the names in their zips, and grades out."""

from grader.lms.roster import read_roster

__all__ = ["read_roster"]
