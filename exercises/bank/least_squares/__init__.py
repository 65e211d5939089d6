"""Projection on a subspace, QR, and least squares."""
