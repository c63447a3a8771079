"""Candidates for what the inputs agree on, and the evidence that ranks them."""
