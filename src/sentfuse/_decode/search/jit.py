"""How the search is compiled."""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import IndexDataCacheFile
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

TOP = cast(int, np.int64(0))
"""Depth zero. Given a literal 0, numba would compile each function that takes a depth twice."""

# Reordering sums lets loops vectorise. Infinities keep their meaning.
_OPTIONS: dict[str, Any] = {"fastmath": {"reassoc", "nsz"}, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile, without reference counts, a function that allocates nothing and only compiled code calls."""
    return cast(_Function, numba.njit(_nrt=False, no_cpython_wrapper=True, **_OPTIONS)(function))


def allocator(function: _Function) -> _Function:
    """Compile a function that makes arrays, and that only compiled code calls."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


class _FirstRunNotice(event.Listener):
    """Says once why there is a wait. Numba reports no compiling when it loads from its cache."""

    is_due = True

    def on_start(self, _event: object) -> None:
        if self.is_due:
            print("First run: compiling the decoder. Later runs start at once.", file=sys.stderr)
            self.is_due = False

    def on_end(self, _event: object) -> None:
        pass


class _CheckedCacheFiles(IndexDataCacheFile):
    """Takes a damaged file for a missing one. Numba would raise, or run the damaged machine code."""

    def _dump(self, value: object) -> bytes:
        data: bytes = super()._dump(value)
        return data + hashlib.sha256(data).digest()  # Unpickling ignores what follows the data.

    def _load_data(self, name: str) -> Any:
        data = Path(self._data_path(name)).read_bytes()
        return pickle.loads(data) if hashlib.sha256(data[:-32]).digest() == data[-32:] else None

    def _load_index(self) -> Any:
        try:
            return dict(super()._load_index())
        except Exception:  # Unpickling damaged data can raise anything.
            return {}


def entry_point(function: _Function, *example: object) -> _Function:
    """Load or compile a function that Python calls, for arguments of the example's types."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    # Numba caches beside the source or else in the user's cache folder, and raises if both are read-only.
    with suppress(RuntimeError):
        compiled.enable_caching()
        compiled._cache._cache_file.__class__ = _CheckedCacheFiles
    signature = tuple(numba.typeof(argument) for argument in example)
    # A full disk only stops the result from being saved.
    with event.install_listener("numba:compile", _FirstRunNotice()), suppress(OSError):
        compiled.compile(signature)
    return cast(_Function, compiled)


def source_fingerprint() -> int:
    """Changes with any file of the search. Numba itself watches only the entry point's file."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return int.from_bytes(hashlib.sha256(sources).digest()[:7])
