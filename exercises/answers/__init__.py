"""Kinds of answer, and the notation that they are typed in."""
