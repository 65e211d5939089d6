"""Problems and solutions for a terminal."""

from templates.terminal.prose import text

__all__ = ["text"]
