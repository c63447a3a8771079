"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from sentfuse._formats.columns import Columns
from sentfuse._models.options import Decoder, Options
from sentfuse._results.fusion import Mode


class ModeChoice(StrEnum):
    intersection = "intersection"
    union = "union"

    @property
    def mode(self) -> Mode:
        return self.value


class DecoderChoice(StrEnum):
    search = "search"
    ilp = "ilp"

    @property
    def decoder(self) -> Decoder:
        return self.value


ModeOption = Annotated[
    ModeChoice,
    Option("--mode", case_sensitive=False, help="What the sentences agree on, or all that they say."),
]
StrictOption = Annotated[bool, Option("--strict", help="Keep only details that every input has.")]
ModelOption = Annotated[
    str, Option("--model", metavar="default|paper|PATH", help="A shipped model, or one from 'train'.")
]
DecoderOption = Annotated[
    DecoderChoice,
    Option("--decoder", case_sensitive=False, help="The exact search, or the far slower integer program."),
]
MaxWordsOption = Annotated[int | None, Option("--max-words", min=1, metavar="N", help="At most N words.")]
MinWordsOption = Annotated[int | None, Option("--min-words", min=1, metavar="N", help="At least N words.")]
KeepOption = Annotated[
    list[str] | None, Option("--keep", metavar="PHRASE", help="A phrase that must appear. Repeatable.")
]
TopOption = Annotated[int, Option("--top", min=1, metavar="K", help="Give the K best distinct fusions.")]
ExplainOption = Annotated[bool, Option("--explain", help="Show what counted most in the choice.")]

_COLUMNS = "Columns (guessed unless named)"
SentenceColumnOption = Annotated[
    list[str] | None,
    Option(
        "--sentence-column", metavar="NAME", help="Holds sentences. Repeatable.", rich_help_panel=_COLUMNS
    ),
]
ReferenceColumnOption = Annotated[
    list[str] | None,
    Option(
        "--reference-column", metavar="NAME", help="Holds references. Repeatable.", rich_help_panel=_COLUMNS
    ),
]
GroupColumnOption = Annotated[
    str | None,
    Option("--group-column", metavar="NAME", help="Says which rows form a group.", rich_help_panel=_COLUMNS),
]
IdColumnOption = Annotated[
    str | None,
    Option("--id-column", metavar="NAME", help="Holds each record's id.", rich_help_panel=_COLUMNS),
]
SheetOption = Annotated[
    str | None, Option("--sheet", metavar="NAME", help="The sheet of a workbook.", rich_help_panel=_COLUMNS)
]

_RUNNING = "Running a batch"
OUTPUT = Option("--output", "-o", metavar="OUT", help="A .jsonl or .csv file, or - for standard output.")
OutputOption = Annotated[Path, OUTPUT]
JobsOption = Annotated[
    int, Option("--jobs", "-j", min=1, metavar="N", help="Use N processes.", rich_help_panel=_RUNNING)
]
SchedulerOption = Annotated[
    str | None,
    Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.", rich_help_panel=_RUNNING),
]
ResumeOption = Annotated[
    bool, Option("--resume", help="Go on with a run that was cut short.", rich_help_panel=_RUNNING)
]
TIME_LIMIT = 600
_TIME_LIMIT_HELP = "Give up on one {} after this long. 0 sets no limit."
RecordTimeLimitOption = Annotated[
    float,
    Option(
        "--time-limit",
        min=0,
        metavar="SECONDS",
        help=_TIME_LIMIT_HELP.format("record"),
        rich_help_panel=_RUNNING,
    ),
]
RequestTimeLimitOption = Annotated[
    float, Option("--time-limit", min=0, metavar="SECONDS", help=_TIME_LIMIT_HELP.format("request"))
]
TimingsOption = Annotated[
    bool, Option("--timings", help="Add decode_seconds to each record.", rich_help_panel=_RUNNING)
]


def fusion_options(
    mode: ModeChoice = ModeChoice.intersection,
    strict: bool = False,
    max_words: int | None = None,
    min_words: int | None = None,
    keep: list[str] | None = None,
    top: int = 1,
    explain: bool = False,
) -> Options:
    return Options(
        mode=mode.mode,
        strict=strict,
        max_words=max_words,
        min_words=min_words,
        keep=tuple(keep or ()),
        top=top,
        explain=explain,
    )


def named_columns(
    sentence_column: list[str] | None = None,
    reference_column: list[str] | None = None,
    group_column: str | None = None,
    id_column: str | None = None,
    sheet: str | None = None,
) -> Columns:
    return Columns(
        sentences=tuple(sentence_column or ()),
        references=tuple(reference_column or ()),
        group=group_column,
        id=id_column,
        sheet=sheet,
    )
