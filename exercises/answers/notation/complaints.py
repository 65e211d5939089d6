"""What to tell a student about a token that the parser cannot use."""

from exercises.answers.notation.tokens import CLOSERS, Token

WORK_IT_OUT = "Work it out, and type the result."
_NOT_FINITE = {"nan", "inf", "infinity", "infty", "oo", "zoo", "na", "∞"}


def unexpected(token: Token, following: Token) -> str:
    """Where a value should start."""
    if token.text.lower() in _NOT_FINITE:
        return "this is not a number. If the result does not exist, type undefined."
    if token.kind in ("word", "name"):
        if following.kind in ("(", "[") and len(token.text) > 1:
            return f"{token.text[:20]}(…) is not worked out for you. {WORK_IT_OUT}"
        if token.text in ("e", "E"):
            return "the exponent is missing. Type a power of ten like 3.5e-3."
        if token.text.lower() == "or":
            return "give one answer. Set the values of a list apart with commas."
        return "a number is expected here, such as -2, 1/3, 0.25 or sqrt(2)."
    if token.kind.startswith(".."):
        return "entries are left out here. Type them all."
    if token.kind in (",", ";", "&"):
        return "an entry is missing before this. Type a value between separators, as in [1, 0, 2]."
    if token.kind in ("end", "\n", *CLOSERS.values()):
        return "a value is missing. Finish the expression, as in 1 + 2."
    if token.kind in ("*", "/", "^"):
        return "this sign needs a value on each side, as in 2*3."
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
        return mixed_number(previous.text, token.text)
    if token.kind == "number":
        return "this number has no sign before it. Put in a comma, or one of + - * /."
    return unexpected(token, following)


def mixed_number(whole: str, top: str) -> str:
    return (
        f"this could be a mixed number or a product. Type {whole} + {top}/… or {whole}*{top}/…, "
        "or put a comma between two entries."
    )
