"""What a student who does no work earns on the bank: `python -m benchmarks.guessing [NAME ...]`."""

import sys

from exercises.catalogue import bank, find
from grader.services.verify.guessing import (
    LIMIT,
    MOST_DRAWS,
    best_rule,
    choice_parts,
    fixed_answers,
)


def written_exercises():
    return [name for name in bank() if not find(name).is_code]


def main(names):
    print("| Exercise | Fixed answers | Best rule on a choice | Its part and rule |")
    print("|---|--:|--:|---|")
    for name in names or written_exercises():
        rates = [(*best_rule(name, part, MOST_DRAWS), part) for part in choice_parts(name)]
        fixed, (rate, rule, part) = (
            fixed_answers(name, MOST_DRAWS)[0],
            max(rates, default=(0, "", "")),
        )
        over = ", over the limit" if max(fixed, rate) > LIMIT else ""
        print(f"| {name} | {fixed:.0%} | {rate:.0%} | {part}: {rule}{over} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
