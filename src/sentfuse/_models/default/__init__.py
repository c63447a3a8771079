"""The default model: sound edits of parse trees, chosen by learned scores.

The inputs are cut into statements and compared (`compared_group`). `intersection` or `union` proposes
candidates, both with the help of `shortening`, and `ranking` orders them.
"""
