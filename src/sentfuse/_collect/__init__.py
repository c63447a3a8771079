"""From people's fusions to a corpus: studies, checks on answers, selection and reports."""
