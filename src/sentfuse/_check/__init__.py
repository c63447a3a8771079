"""A text against its sources.

`claims` parses the text's sentences and resolves their pronouns. `search` finds the passages that could bear
one out, and `findings` has the comparer read them, against the whole claim and against its `clauses`.
`features` sums that up for the `scorer`. `changes` finds the altered values that overrule its score, and
`judging` gives the verdict. `checker` runs these steps through `sentences`, and the other way round for
what is missing. `cutting` makes the passages of both sides.
"""
