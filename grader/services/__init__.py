"""What each command does, with no knowledge of the command line."""
