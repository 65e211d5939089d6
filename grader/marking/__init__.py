"""The one marking function, behind the command line, the web pages and the autograder."""
