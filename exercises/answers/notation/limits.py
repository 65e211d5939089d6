"""How much an answer may hold. Together these bound the time that reading takes."""

from exercises.answers.unreadable import Unreadable

LENGTH = 10_000  # characters
TOKENS = 3_000  # numbers, names and signs
NESTING = 20  # brackets within brackets
CHAIN = 100  # operations in a row
ENTRIES = 400
FUNCTIONS = 100  # roots, powers and other functions
DIGITS = 60  # in one numeral
EXPONENT = 100  # every value is 0, or from 10^-100 to 10^100 in size
WORDS = 2_000  # characters of a yes, a no or a word, with its reasons
STEPS = 100  # equals signs, arrows and the like
LINKS = 16  # of working, that are parsed to find the answer
WORKING = 600  # characters of those, after the first
TERMS = 100  # of a polynomial, multiplied out
UNKNOWNS = 20  # of a system
DIRECTIONS = 12  # of its solutions
MATRICES = 40  # in the working of a row reduction
WORKED_ENTRIES = 1_000  # in all of those


def within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Unreadable(
            f"An answer may have at most {limit:,} {what}. Type just the result, simplified."
        )


def out_of_range() -> Unreadable:
    return Unreadable(
        f"A number here is too large or too small: the limits are 10^{EXPONENT} and "
        f"10^-{EXPONENT}. Check the exponents."
    )
