"""Best paths through a scored graph. Knows no language."""
