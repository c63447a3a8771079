"""The default models: sound cuts and grafts of parse trees, chosen by learned scores."""
