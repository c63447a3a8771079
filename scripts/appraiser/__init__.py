"""Training the digest's appraiser on `document_sets/`."""
