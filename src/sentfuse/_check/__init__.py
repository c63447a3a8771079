"""A text against its sources.

`cutting` makes the passages of both sides, and `claims` parses the text's and resolves their pronouns.
`search` finds the passages that could bear a claim out, and `findings` has the comparer read them, against
the whole claim and against its `clauses`. `changes` finds where the claim alters a passage, with the help of
`values`, `mix_ups` and `excuses`. `examining` runs those steps. `features` sums them up for the `scorer`,
and `judging` gives the verdict. `checker` does all this for a text, and in reverse for what is missing.
"""
