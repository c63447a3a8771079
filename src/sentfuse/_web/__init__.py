"""Requests to library calls: the fusion page, the HTTP interface and the collection site."""
