"""From documents to a cited digest.

`excerpts` adds to the documents' passages what the later steps need. `grouping`
gathers those that make one point. Under a word limit, `selection` picks groups by `ranking`, and `fitting`
fuses them. Without one, `merging` says every group. `writing` cites each sentence, and `ordering` places it.
"""
