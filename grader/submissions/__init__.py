"""Taking in what students sent, and keeping it."""
