"""Prints the table in docs/performance.md. Name parts to run only those."""

import compileall
import sys

from benchmarks import answers, code, commands
from benchmarks.timing import HEADER

PARTS = {
    "answers": answers.rows,
    "commands": commands.rows,
    "exports": commands.exports,
    "code": code.rows,
    "scaling": commands.scaling,
}

if __name__ == "__main__":
    for package in ("exercises", "grader", "solutions", "templates"):
        compileall.compile_dir(package, quiet=1)  # as an install does
    print(HEADER)
    for part in sys.argv[1:] or PARTS:
        for row in PARTS[part]():
            print(row, flush=True)
