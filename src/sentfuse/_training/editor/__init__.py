"""Training the editor on written fusions."""
