"""Metrics, baselines and significance.

`evaluate` gets each instance's output from the `systems`: models, files of `predictions` and `baselines`.
`scoring` applies the `measures`, `significance` compares each system with the first, and `report` prints it.
"""
