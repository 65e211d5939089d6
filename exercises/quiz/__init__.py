"""From a quiz file to a key: what the instructor asked for, and what each student was issued."""
