"""Learning what readers mind, from model-labelled readings of the default model's own candidates.

`python -m sentfuse._training.readers DATA` needs torch. `readings` finds the candidates that were read,
`seams` trains the head that judges cuts and joins, and `charges` fits what each feature costs a candidate.
"""
