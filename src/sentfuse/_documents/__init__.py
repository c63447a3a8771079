"""From files and strings to the passages of a document, with their offsets."""
