"""Writing to the standard streams."""

import codecs
import json
import sys
from collections.abc import Iterable
from typing import Any


def print_json(value: Any) -> None:
    """One line that is valid JSON whatever the stream's encoding."""
    from sentfuse._formats.json_values import to_json

    text = to_json(value)
    is_utf8 = codecs.lookup(sys.stdout.encoding or "utf-8").name == "utf-8"
    print(text if is_utf8 else json.dumps(json.loads(text)))


def print_messages(lines: Iterable[str]) -> None:
    """To standard error, after any result that is still buffered."""
    from sentfuse._render.terminal import inert

    sys.stdout.flush()
    for line in lines:
        print(inert(line), file=sys.stderr)
