"""The one complaint about typed text."""


class Unreadable(Exception):
    """The text cannot be read. The message, plain text, points at the place and says what to type."""
