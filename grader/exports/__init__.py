"""Files that leave linquiz: handouts, feedback, gradebooks, and results for other programs."""
