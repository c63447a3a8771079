"""Merge overlapping sentences into one, with every word traced to its source.

The names in `__all__` are the public interface. Packages that start with an underscore are private.
"""

# The command line passes through here before it can catch Ctrl-C, so not even `typing` is imported.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from sentfuse._public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            from sentfuse import _public

            if name in ("__all__", *_public.__all__):
                return getattr(_public, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})


del TYPE_CHECKING
