"""The pages under a staff link: `pages` for each quiz, and `home_pages` for a term."""

from grader.web.staff import actions, quiz, review  # noqa: F401 (each adds its routes)
from grader.web.staff.home import pages as home_pages
from grader.web.staff.links import new_link
from grader.web.staff.staff_request import pages

__all__ = ["home_pages", "pages"]

for blueprint in (pages, home_pages):
    blueprint.add_url_rule("/link", view_func=new_link, methods=["GET", "POST"])
