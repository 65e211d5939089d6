"""Taking in what students sent, and keeping it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.intake.receiving import Receipt, receive

__all__ = ["Receipt", "receive"]


def __getattr__(name: str) -> object:
    """So that `linquiz check`, which needs only `answers_file`, does not wait for the rest."""
    if name not in __all__:
        raise AttributeError(name)
    from grader.intake import receiving

    return getattr(receiving, name)
