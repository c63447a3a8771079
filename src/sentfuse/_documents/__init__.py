"""From files and strings to the passages of a document, with their offsets.

`reading` finds the files, and `readers` turn each format into the text that a person sees, with its headings,
lists, tables and code marked as plain text marks them. Every offset indexes that text. `blocks` finds the
structure in any such text, `splitting` and `run_ons` cut its prose into sentences, and `passages` gives each
piece its kind and its headings. `inputs` gathers whatever a caller passed as documents, and
`other_libraries` knows the frameworks' objects among them.
"""
