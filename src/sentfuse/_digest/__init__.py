"""From documents to a cited digest: split, group, select, fuse and order."""
