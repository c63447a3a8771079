"""Parsing and writing single JSON values, without losing anything and without writing invalid JSON."""

import json
import math
from collections import Counter
from typing import Any

MAX_DEPTH = 100


def _unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"the field {name!r} appears twice")
    return fields


def _finite_or_text(number: str) -> float | str:
    return value if math.isfinite(value := float(number)) else number


# Data-frame libraries write NaN for a missing value.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique_fields,
    parse_float=_finite_or_text,
    parse_constant=lambda name: None if name == "NaN" else name,
    strict=False,
)
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False)
# Some readers take these for line ends, and terminals act on the C1 controls.
_ESCAPED = {code: f"\\u{code:04x}" for code in [*range(0x7F, 0xA0), 0x2028, 0x2029, *range(0xD800, 0xE000)]}


def parse_json(text: str) -> Any:
    """Raises ValueError, with a message for the user."""
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        where = "its end" if error.pos >= len(text.rstrip()) else f"character {error.pos + 1}"
        raise ValueError(f"not valid JSON ({error.msg.removesuffix(' at')} at {where})") from None
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    if text.count("[") + text.count("{") > MAX_DEPTH and _is_too_deep(value):
        raise ValueError(_TOO_DEEP)
    return value


def to_json(value: Any) -> str:
    """One line of valid JSON. A number that is not finite becomes null."""
    try:
        text = _ENCODER.encode(value)
    except ValueError:
        text = _ENCODER.encode(json.loads(json.dumps(value), parse_constant=lambda _: None))
    return text if text.isprintable() else text.translate(_ESCAPED)


_TOO_DEEP = f"the record is nested past the limit of {MAX_DEPTH} levels"


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return bool(level)
