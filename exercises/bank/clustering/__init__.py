"""Clustering with k-means."""
