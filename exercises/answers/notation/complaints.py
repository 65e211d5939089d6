"""What to tell a student about a token that the parser cannot use."""

from difflib import get_close_matches

from exercises.answers.notation.tokens import CLOSERS, FUNCTIONS, Token

WORK_IT_OUT = "Work it out, and type the result."
MIXED_NUMBER = (
    "this could be a mixed number or a product. Type it like 2 + 3/4 or like 2*3/4, or put a "
    "comma between two entries."
)
PRODUCT_OR_REMARK = "if this is a product, put * before it. Otherwise write it out: 5/6, or 2, 2."
_NOT_FINITE = {"nan", "inf", "infinity", "infty", "oo", "zoo", "na", "∞"}


def unexpected(token: Token, following: Token) -> str:
    """Where a value should start."""
    if token.text.lower() in _NOT_FINITE:
        return "this is not a number. If the result does not exist, type undefined."
    if token.kind in ("word", "name"):
        if token.text.lower() == "or":
            return "give one answer. Set the values of a list apart with commas."
        if following.kind in CLOSERS and len(token.text) == 1:
            return "type the numbers or the vectors alone, with no letter, as in (1, 0), (0, 1)."
        if following.kind in ("(", "["):
            if close := get_close_matches(token.text[:20].lower(), FUNCTIONS, 1, cutoff=0.8):
                return f"there is no function {token.text[:20]}. Did you mean {close[0]}?"
            return f"{token.text[:20]}(…) is not worked out for you. {WORK_IT_OUT}"
        if token.text in ("e", "E"):
            return "the exponent is missing. Type a power of ten like 3.5e-3."
        return "a number is expected here, such as -2, 1/3, 0.25 or sqrt(2)."
    if token.kind.startswith(".."):
        return "entries are left out here. Type them all."
    if token.kind in (",", ";", "&"):
        return "an entry is missing before this. Type a value between separators, as in [1, 0, 2]."
    if token.kind in ("end", "\n", *CLOSERS.values()):
        return "a value is missing. Finish the expression, as in 1 + 2."
    if token.kind in ("*", "/", "^"):
        return "this sign needs a value on each side, as in 2*3."
    if token.kind in ("|", "‖"):
        return f"a length or an absolute value is not worked out for you. {WORK_IT_OUT}"
    if token.kind in ("=", ":"):
        return "put the working before the result, as in 1/2 [2 4] = [1 2]."
    if token.kind == "@":
        return f"a product of matrices is not worked out for you. {WORK_IT_OUT}"
    return "this sign has no meaning here. Use numbers, brackets and + - * / ^, as in (1 + 2)/3."


def left_over(token: Token, previous: Token, following: Token) -> str:
    """Where an entry should end."""
    if token.kind in CLOSERS.values():
        return "this bracket does not match one before it. Pair them, as in [(1 + 2)/3, 4]."
    if token.kind == "number" and token.text[0] == "." and not token.gap:
        return "a number has one decimal point at most, as in 1.75."
    if token.kind == "number" and previous.kind == "number" and following.kind == "/":
        return MIXED_NUMBER
    if token.kind == "number":
        return "this number has no sign before it. Put in a comma, or one of + - * /."
    return unexpected(token, following)
