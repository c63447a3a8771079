"""How the search is compiled."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# Reordering sums lets loops vectorise. Infinities keep their meaning.
_OPTIONS: dict[str, Any] = {"fastmath": {"reassoc", "nsz"}, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile a function that allocates nothing and that only compiled code calls.

    Without reference counts, passing a tuple of many arrays costs almost nothing.
    """
    return cast(_Function, numba.njit(_nrt=False, no_cpython_wrapper=True, **_OPTIONS)(function))


def allocator(function: _Function) -> _Function:
    """Compile a function that makes arrays, as a part of its caller."""
    return cast(_Function, numba.njit(inline="always")(function))


def entry_point(function: _Function) -> _Function:
    """Compile a function that Python calls, and cache it on disk with everything that it calls."""
    try:
        return cast(_Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache can be written
        return cast(_Function, numba.njit(nogil=True, **_OPTIONS)(function))


def source_fingerprint() -> int:
    """Changes with any file of the search. Numba itself watches only the entry point's file."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return int.from_bytes(hashlib.sha256(sources).digest()[:7])
