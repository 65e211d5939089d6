"""What is true? Reference implementations, as pure functions."""
