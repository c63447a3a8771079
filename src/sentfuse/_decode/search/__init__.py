"""The exact search: branch and cut over a small linear program, compiled with numba."""
