"""Running code that nobody has vouched for. `runner.Runner` is the way in."""
