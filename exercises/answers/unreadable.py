"""The one complaint about typed text."""


class Unreadable(Exception):
    """The text cannot be read. The plain-text message names the place and what to type."""
