"""Best paths through a scored graph. Knows no language.

`solve` takes a `problem` of scores and constraints. It tries `selection` if only nodes must be chosen, and
otherwise the compiled `search`, with a `beam` if the budget runs out. `ilp` is the slow reference for them
all.
"""
