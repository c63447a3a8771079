"""Progress of a training run, on standard error."""

from collections.abc import Iterable
from typing import TypeVar

from rich import progress
from rich.console import Console

_Item = TypeVar("_Item")


def plain_console() -> Console:
    return Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def track(items: Iterable[_Item], description: str, total: int, console: Console) -> Iterable[_Item]:
    hidden = not console.is_terminal
    return progress.track(items, description, total, console=console, transient=True, disable=hidden)
