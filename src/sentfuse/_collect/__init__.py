"""From people's fusions to a corpus: studies, checks on answers, selection and reports.

`pairs` fills a `study`. Answers come in through `work`, which the `site` calls, or through `importing`, and
`checks` warns about both. `endings` decides who gets the completion code. `cases` reads the answers back for
`judging`, `selection`, `report` and `exporting`.
"""
