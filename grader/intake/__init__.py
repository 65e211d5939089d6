"""Taking in what people send and save: students' files and zips, and staff's own tables."""
