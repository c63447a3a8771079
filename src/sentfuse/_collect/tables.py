"""Small tables that a terminal and a page both show."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from sentfuse._render.terminal import inert


@dataclass(frozen=True, slots=True)
class Table:
    """The first cell of each row names it."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""

    def __rich__(self) -> RenderableType:
        table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for position, name in enumerate(self.header):
            table.add_column(name, justify="right" if position else "left", overflow="fold")
        for row in self.rows:
            table.add_row(*(Text(inert(str(cell))) for cell in row))
        note = [Text(self.note, style="dim")] if self.note else []
        return Group(Text(self.title, style="bold"), table, *note, Text())
