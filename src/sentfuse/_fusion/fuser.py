"""The Python interface to fusion."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from sentfuse._documents.other_libraries import as_text, as_texts
from sentfuse._fusion.engine import Request, run
from sentfuse._fusion.loading import load_strategy
from sentfuse._models.options import DECODERS, Decoder, Options
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import Fusion, Mode


class Fuser:
    """A loaded model. `model` is "default", "paper" or the path of a model file."""

    def __init__(self, model: str | os.PathLike[str] = "default", *, decoder: Decoder = "search") -> None:
        if decoder not in DECODERS:
            raise InputError(f"decoder must be 'search' or 'ilp', not {decoder!r}")
        self._strategy = load_strategy(model, decoder)

    def fuse(
        self,
        sentences: Iterable[str],
        *,
        mode: Mode = "intersection",
        strict: bool = False,
        max_words: int | None = None,
        min_words: int | None = None,
        keep: str | Iterable[str] = (),
        top: int = 1,
        explain: bool = False,
    ) -> Fusion:
        """Fuse one group of sentences.

        `mode` asks for what they agree on ("intersection") or all that they say ("union"). With `strict`,
        an intersection holds only details that every input has. `keep` names phrases that must appear.
        `top` asks for that many results, the further ones in `alternatives`.
        """
        options = Options(
            mode=mode,
            strict=strict,
            max_words=max_words,
            min_words=min_words,
            keep=_phrases(keep),
            top=top,
            explain=explain,
        )
        (result,) = self._fuse_each([Request(_group(sentences), options)])
        if isinstance(result, InputError):
            raise result
        return result

    def fuse_many(
        self,
        groups: Iterable[Iterable[str]],
        *,
        mode: Mode = "intersection",
        strict: bool = False,
        max_words: int | None = None,
        min_words: int | None = None,
        keep: str | Iterable[str] = (),
        top: int = 1,
        explain: bool = False,
    ) -> Iterator[Fusion]:
        """Fuse each group lazily and in order, faster than `fuse` in a loop. A bad group raises."""
        options = Options(
            mode=mode,
            strict=strict,
            max_words=max_words,
            min_words=min_words,
            keep=_phrases(keep),
            top=top,
            explain=explain,
        )
        return _raising(self._fuse_each(Request(_group(group), options) for group in groups))

    def _fuse_each(self, requests: Iterable[Request]) -> Iterator[Fusion | InputError]:
        """For sentfuse's own packages: each request has its options, and a bad one gives its error."""
        return run(self._strategy, requests)


def fuse(
    sentences: Iterable[str],
    *,
    mode: Mode = "intersection",
    strict: bool = False,
    max_words: int | None = None,
    min_words: int | None = None,
    keep: str | Iterable[str] = (),
    top: int = 1,
    explain: bool = False,
    model: str | os.PathLike[str] = "default",
    decoder: Decoder = "search",
) -> Fusion:
    """Fuse one group of sentences. See `Fuser.fuse` for the options."""
    # A file may change between calls, so only the shipped models are kept.
    fuser = _shipped(model, decoder) if model in ("default", "paper") else Fuser(model, decoder=decoder)
    return fuser.fuse(
        sentences,
        mode=mode,
        strict=strict,
        max_words=max_words,
        min_words=min_words,
        keep=keep,
        top=top,
        explain=explain,
    )


@cache
def _shipped(model: str, decoder: Decoder) -> Fuser:
    return Fuser(model, decoder=decoder)


def _group(sentences: Iterable[str]) -> tuple[str, ...]:
    sentences = as_texts(sentences)
    if isinstance(sentences, str | bytes | Mapping) or not isinstance(sentences, Iterable):
        raise InputError(f"a group must be a list of sentences, not {type(sentences).__name__}")
    return tuple(map(as_text, sentences))


def _phrases(keep: str | Iterable[str]) -> tuple[str, ...]:
    return (keep,) if isinstance(keep, str) else tuple(keep or ())


def _raising(results: Iterator[Fusion | InputError]) -> Iterator[Fusion]:
    for position, result in enumerate(results, 1):
        if isinstance(result, InputError):
            raise type(result)(f"group {position}: {result}")
        yield result
