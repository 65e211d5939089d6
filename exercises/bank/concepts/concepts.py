from random import Random
from typing import Literal, Self

from exercises.authoring import Exercise, kinds, part, shown
from exercises.bank.concepts._claims import VERDICTS, Claim, Topic, claims
from exercises.errors import suggest
from exercises.givens import Unfit


class Concepts(Exercise):
    """Say whether a claim is always, sometimes or never true.

    `statement` is the id of a claim, such as `"matrices-commute"`. The ids are the headings in
    `exercises/bank/concepts/statements/`, which has one file for each `topic`.
    """

    statement: str

    @classmethod
    def draw(cls, rng: Random, *, topic: Literal["any", Topic] = "any") -> Self:
        ids = [name for name, claim in claims().items() if topic in ("any", claim.topic)]
        return cls(statement=rng.choice(ids))

    def validate(self) -> None:
        if self.statement not in claims():
            advice = suggest(self.statement, claims())
            raise Unfit(f'there is no statement "{self.statement}". {advice}')

    @property
    def entry(self) -> Claim:
        return claims()[self.statement]

    @shown
    def setting(self) -> str:
        return self.entry.setting

    @shown
    def claim(self) -> str:
        return self.entry.claim

    @part(kinds.Word(*VERDICTS))
    def verdict(self) -> str:
        return self.entry.verdict

    @verdict.mistake(
        "One case where it fails rules out *always*. Try small cases, with zeros, negative entries "
        "and repeats."
    )
    def misses_counterexample(self) -> str:
        return "always"

    @verdict.mistake(
        "One case where it holds rules out *never*. Try special cases as well as typical ones."
    )
    def misses_example(self) -> str:
        return "never"

    @verdict.mistake(
        "*Sometimes* needs a case where it holds and a case where it fails. Try to write down "
        "both, and see what stops you."
    )
    def misses_proof(self) -> str:
        return "sometimes"
