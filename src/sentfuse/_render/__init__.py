"""How results look. A result goes in, and text for a terminal or HTML comes out."""
