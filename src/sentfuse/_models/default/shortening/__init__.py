"""Shorter versions of one statement that stay grammatical and true."""
