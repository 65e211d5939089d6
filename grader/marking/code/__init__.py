"""Marking and checking the code that students hand in."""
