"""Finding the answer among the working and the words that a student typed around it.

Cleaned text goes through these stages, before `notation` reads the value that they find:

1. `pieces`: words, numbers, signs and whole brackets, told apart with the `vocabulary`
2. `chains`: steps joined by `so`, each with its chains of `=` and perhaps a reason
3. `working`: the last of the `links` that is of the part's kind, with `names` put in order, or else
   `undefined`
4. `accepting`: a refusal, if the `remarks` that were set aside could change that value or hedge it

`restating` finds one value given in two forms. A yes, a no or a word is found by `stances` instead.
A solution set is read by `statements` and `unknowns`, and a row reduction's steps by `matrices`.
"""
