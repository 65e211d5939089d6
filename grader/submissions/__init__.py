"""Taking in what students sent, and keeping it."""

from grader.submissions.items import Receipt
from grader.submissions.receiving import receive

__all__ = ["Receipt", "receive"]
