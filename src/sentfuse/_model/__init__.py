"""Features, scorers and model files."""
