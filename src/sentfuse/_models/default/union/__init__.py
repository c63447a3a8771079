"""Candidates for all that the inputs say.

Statements are merged a pair at a time. One is the base, and what the other, the donor, adds is put into it.
"""
