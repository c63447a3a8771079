"""From documents to a cited digest.

`excerpts` adds to the documents' passages what the later steps need, `scopes` reads their headings, and
`wordings` gathers their copies. `neighbours` proposes pairs by their embeddings, and the `judge` asks the
comparer about them. Under a word limit, `selection` picks wordings by `ranking` and `query`, `gathering`
finds what bears on each, and `fitting` fuses or cuts it. Without one, `merging` keeps all that nothing else
entails. `writing` cites each sentence from its `stances`, and `ordering` and `sections` place it.
"""
