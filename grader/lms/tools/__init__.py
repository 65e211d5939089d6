"""One module for each course tool. To add one, add a module that has a `TOOL`."""
