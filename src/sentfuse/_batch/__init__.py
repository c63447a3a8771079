"""Running any job over many records: in order, on several cores or machines, and resumably.

A `job` reads a file's records as tasks. The `runner` cuts them into `chunks`, which `processes` or a
`cluster` turn into bytes in the form of `output`. The `destination` appends those in order and notes each
step in a `journal`, from which a run with the same `settings` can go on.
"""
