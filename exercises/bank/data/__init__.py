"""Generated data sets of real size, to work on in any language."""
