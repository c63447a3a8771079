"""Progress and the closing summary, on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

from sentfuse._batch.chunks import Tally
from sentfuse._render.terminal import inert

_SECONDS_BETWEEN_LINES = 10


class Reporter:
    """A bar in a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TimeRemainingColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=2,
        )
        self._started = self._last_line = time.monotonic()
        self._total = 0
        self._first_advance: tuple[int, float] | None = None

    @contextmanager
    def shown(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self._bar.live.is_started:
                self._bar.stop()

    def start(self, done: int, total: int) -> None:
        self._total = total
        if done:
            self._say(f"Resuming: {done:,} of {total:,} records are already done.")
        if sys.stderr.isatty():
            self._bar.add_task("", total=total, completed=done)
            self._bar.start()
        elif not done:
            self._say(f"Running {_records(total)}.")

    def advance(self, done: int) -> None:
        now = time.monotonic()
        if self._bar.task_ids:
            self._bar.update(self._bar.task_ids[0], completed=done)
        elif self._first_advance is None:
            # The time until here went on loading the model, and would spoil the estimate.
            self._first_advance = done, now
            self._last_line = now
        elif now - self._last_line >= _SECONDS_BETWEEN_LINES and done < self._total:
            self._last_line = now
            rate = (done - self._first_advance[0]) / (now - self._first_advance[1])
            left = timedelta(seconds=round((self._total - done) / rate))
            self._say(f"{done:,} of {self._total:,} records, {rate:,.1f} a second, about {left} left")

    def warn(self, message: str) -> None:
        self._say(f"warning: {message}")

    def summarise(self, tally: Tally, output: str) -> None:
        for error in tally.first_errors:
            self._say(f"error: {error}")
        if foreign := tally.notes.get("not_english"):
            self.warn(f"the text does not look like English in {_records(foreign)}")
        notes = ", ".join(f"{code} ({count:,})" for code, count in sorted(tally.notes.items()))
        self._say(
            f"Wrote {_records(tally.records)} to {output} in {time.monotonic() - self._started:,.1f} s."
            + (f' {tally.failed:,} failed: see "error" in the output.' if tally.failed else "")
            + (f" Notes: {notes}." if notes else "")
        )

    def _say(self, message: str) -> None:
        self._console.print(inert(message))


def _records(count: int) -> str:
    return f"{count:,} record" + "s" * (count != 1)
