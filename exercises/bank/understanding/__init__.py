"""Choosing, reading plots, spotting errors and giving examples."""
