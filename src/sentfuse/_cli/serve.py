"""`sentfuse serve`."""

import sys
from typing import Annotated

from typer import Option

from sentfuse._cli.options import (
    TIME_LIMIT,
    DecoderChoice,
    DecoderOption,
    ModelOption,
    RequestTimeLimitOption,
)


def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Listen here. 0.0.0.0 lets in anyone who can reach this machine.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    model: ModelOption = "default",
    decoder: DecoderOption = DecoderChoice.search,
    workers: Annotated[
        int, Option(min=1, max=64, metavar="N", help="Use N processes. Long digests leave one of them free.")
    ] = 3,
    time_limit: RequestTimeLimitOption = TIME_LIMIT,
) -> None:
    """Serve a page for fusions and digests, and an HTTP interface."""
    from sentfuse._web import app

    print("Loading the model...", file=sys.stderr)
    app.serve(host, port, model, decoder.decoder, workers, time_limit or None, _announce)


def _announce(address: str) -> None:
    print(f"Serving on {address} (Ctrl-C to stop)", file=sys.stderr, flush=True)
