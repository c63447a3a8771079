"""Learning what readers mind, from model-labelled readings of the default model's own candidates.

`readings` finds the candidates that were read, `judge` trains the network that predicts a reading, and
`charges` fits what each feature costs a candidate.
"""
