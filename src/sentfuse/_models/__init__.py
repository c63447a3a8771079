"""The models, each whole in a folder, and what they share.

A model's `Strategy` takes parsed sentences and `Options`, and proposes drafts: lists of input words and glue.
`writer` spaces and finishes a draft, and `files` stores a model's weights.
"""
