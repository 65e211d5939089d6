"""What linquiz does, one job a module. The command line and the server only call these."""
