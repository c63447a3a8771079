"""One reader for each format. Each gives the text that a person sees, laid out by `outline`."""
