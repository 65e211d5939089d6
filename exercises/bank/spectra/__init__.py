"""Diagonalization, its uses, and the singular value decomposition."""
