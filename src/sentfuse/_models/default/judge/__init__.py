"""A small network that reads a candidate as a person would, and says which of their tests it would pass."""
