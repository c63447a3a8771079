"""What to tell a user who lacks an optional library."""

import re
from importlib.metadata import requires


def install_command(extra: str) -> str:
    """Names the extra's own libraries, since sentfuse itself is on no package index."""
    marker = re.compile(rf"""\s*;\s*extra == ["']{extra}["']$""")
    libraries = [marker.sub("", line) for line in requires("sentfuse") or () if marker.search(line)]
    return "pip install " + " ".join(f'"{library}"' for library in libraries)
