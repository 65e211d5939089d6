"""Question banks for course tools: `questions` decides what to ask, and each tool's module how."""
