"""Sentences, parses, lexicon, similarity and alignment."""
