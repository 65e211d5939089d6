"""Matrices: products, shapes, determinants and inverses."""
