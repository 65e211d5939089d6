"""Figures for an exercise's wording. Each prints as a Markdown image that holds its own SVG."""

from templates.figures.pictures import images
from templates.figures.plot import Figure, figure

__all__ = ["Figure", "figure", "images"]
