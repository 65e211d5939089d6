"""A term's LTI pages: `pages` under /lti/, which platforms call, and `staff_pages`."""

from grader.web.lti import choosing, entering, registering, signing_in  # noqa: F401 (routes)
from grader.web.lti.lti_request import pages
from grader.web.lti.staff import pages as staff_pages

__all__ = ["pages", "staff_pages"]
