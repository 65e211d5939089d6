"""Compression, projection and principal components."""
