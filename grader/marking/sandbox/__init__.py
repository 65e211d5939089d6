"""Running untrusted code in a confined process, through `runner.Runner`."""
