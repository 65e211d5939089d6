"""Trying an exercise on many problems, before any student has to."""
