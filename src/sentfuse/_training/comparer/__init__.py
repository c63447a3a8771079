"""Training the comparer's head, which needs torch: `python -m sentfuse._training.comparer DATA`.

`public_sets`, `written` and `generated` give labelled pairs. The frozen encoder reads each pair once, and
`fitting` trains the `network` on those cached vectors.
"""
