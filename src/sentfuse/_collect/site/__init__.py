"""The collection site: pages for workers, and pages for the study's owner."""
