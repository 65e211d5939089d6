"""Prints the table in docs/performance.md. Name parts to run only those."""

import sys

from benchmarks import answers, code, commands
from benchmarks.timing import HEADER, Row

PARTS = {
    "answers": answers.rows,
    "commands": commands.rows,
    "code": lambda: (Row(*row, goal=5) for row in code.rows()),
    "scaling": commands.scaling,
}

if __name__ == "__main__":
    print(HEADER)
    for part in sys.argv[1:] or PARTS:
        for row in PARTS[part]():
            print(row, flush=True)
