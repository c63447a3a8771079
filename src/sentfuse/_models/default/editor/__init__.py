"""A small network that writes a fusion by pointing at the words of two statements, one after another."""
