"""The exact search: branch and cut over a small linear program, compiled with numba.

`driver` runs the stages. `program`, `simplex` and `separation` solve the linear program, `walk` lists the
paths that its prices leave open, and `branching` splits the problem where that is not enough.
"""
