"""`submissions.sqlite`, and the only SQL: the schema, its migration, and one writer."""
