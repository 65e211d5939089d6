"""Course tools' files: rosters in, the names in their zips, and grades out."""

from grader.lms.gradebook import gradebooks, links_csv
from grader.lms.roster import read_roster

__all__ = ["gradebooks", "links_csv", "read_roster"]
