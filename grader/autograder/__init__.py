"""Marks in the forms that CI systems and Gradescope read, and the exports that set those up."""
