"""What the fusion page and the study's site share: listening on a port, and guarding requests."""
