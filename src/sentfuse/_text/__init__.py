"""Parses, and the one lexicon.

`analysis` runs spaCy's `pipeline` and gives each input as a `sentence` of words with their offsets.
`statements` cuts that into dependency `tree`s, and `scope` and `roles` read their grammar. The rest
describes single words (`content`, `lexicon`, `quantities`, `language_model`) or raw text (`language`,
`similarity`).
"""
