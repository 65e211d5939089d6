"""A term inside a course tool: who a launch lets in, and the grades that go back."""
