"""Whether two texts say the same thing. No other package decides that.

Words become a `wording`, in which `literals` are found and matched exactly. The frozen `encoder` reads the
pair, and a trained head turns its vectors into a `reading`: links, new words, entailment and a relation.
`comparer` lets the literals overrule that reading. Other packages need only `comparer`, `unsaid` and the
types in `comparison`.
"""
