"""Whether a run may go on from an earlier one, judged by the settings of each."""

import json
from typing import Any

Settings = dict[str, Any]

_OF_THE_RELEASE = {"sentfuse", "shipped_model_sha256", "parser_sha256", "encoder", "embeddings"}


def is_other_release(before: Settings, now: Settings) -> bool:
    # The first release's journals do not name the parser.
    return before.get("sentfuse") != now.get("sentfuse") or ("parser_sha256" in now.keys() - before.keys())


def differences(before: Settings, now: Settings) -> list[str]:
    """What stands in the way, in words.

    An upgrade must not cost the finished records. It brings other models and new options, which the user
    cannot put back, so across releases only what the user chose both times is compared.
    """
    names = before.keys() | now.keys()
    if is_other_release(before, now):
        names = (before.keys() & now.keys() | {"job"}) - _OF_THE_RELEASE
    names -= {"csv_columns"}  # A file keeps the columns that it was begun with.
    return [_in_words(name, before, now) for name in sorted(names) if before.get(name) != now.get(name)]


def _in_words(name: str, before: Settings, now: Settings) -> str:
    if name.endswith("_sha256"):
        return f"the {name.removesuffix('_sha256').replace('_', ' ')} has changed"
    return f"{name} was {json.dumps(before.get(name))} and is now {json.dumps(now.get(name))}"
