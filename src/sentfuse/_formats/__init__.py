"""Reading and writing records and tables.

`files` opens a path or a pipe, and `text` decodes it. `records` picks the reader (`json_records`, `delimited`
or `workbook`) and streams records, of which a bad one is a value. `instances` finds their `columns` and makes
groups of sentences. Every output goes through `atomic`.
"""
