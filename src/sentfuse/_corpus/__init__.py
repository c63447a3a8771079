"""From pyramids and articles to fusion instances.

`ducview` reads a pyramid, and `pyramid` makes instances of the units that pass the `filters`. `clusters`
reads articles, and `pairs` keeps the `candidates` that pass the checks of `suitability`. Both give an
`outcome`.
"""
