"""Tools that make the shipped data files."""
