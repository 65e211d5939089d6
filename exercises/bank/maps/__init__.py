"""Linear maps and their matrices."""
