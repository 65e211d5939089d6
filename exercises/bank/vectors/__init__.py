"""Vectors: length, distance, angle and correlation."""
