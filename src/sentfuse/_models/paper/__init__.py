"""The model of Thadani and McKeown (2013).

The inputs' words become a graph, a linear model scores its words and bigrams, and the decoder finds the best
path. `examples` turns references into the paths that training aims at.
"""
