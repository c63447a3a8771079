"""What a worker process does. It also writes the response, which is slow for a large digest."""

from dataclasses import dataclass, replace

from sentfuse._batch.models import WARM_UP_SENTENCES, warm_up
from sentfuse._check import checker
from sentfuse._check.inputs import text_of
from sentfuse._digest.digester import Digester
from sentfuse._digest.options import DigestOptions
from sentfuse._documents.inputs import Sources
from sentfuse._documents.reading import document_from_bytes
from sentfuse._formats.json_values import to_json
from sentfuse._fusion.engine import Request
from sentfuse._fusion.fuser import Fuser
from sentfuse._models.checks import check_group
from sentfuse._models.options import Decoder, Options
from sentfuse._render.html import render_check, render_digest, render_exports, render_fusion
from sentfuse._results.check import Check
from sentfuse._results.digest import Digest
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import Fusion
from sentfuse._web import schemas

# Either takes about a second.
_QUICK_FUSION_CHARACTERS = 4_000
_QUICK_DIGEST_CHARACTERS = 40_000


def load_fuser(model: str, decoder: Decoder) -> Fuser:
    """A fuser that has loaded everything, so that the first request is as quick as the rest."""
    fuser = Fuser(model, decoder=decoder)
    warm_up(fuser)
    Digester(fuser).run(WARM_UP_SENTENCES, DigestOptions())
    return fuser


@dataclass(frozen=True, slots=True)
class Upload:
    """A file's content. `name` picks its format and is never opened."""

    name: str
    data: bytes


class FuseJob:
    """Refuses bad input when it is made, so that a refusal never waits for a worker."""

    def __init__(self, body: schemas.FuseRequest, *, as_html: bool) -> None:
        check_group(body.sentences)
        options = Options(
            mode=body.mode,
            strict=body.strict,
            max_words=body.max_words,
            min_words=body.min_words,
            keep=tuple(body.keep),
            top=body.top,
            explain=body.explain,
        )
        self._request = Request(tuple(body.sentences), options)
        self._id, self._meta = body.id, body.meta
        self.as_html = as_html
        self.long = sum(map(len, body.sentences)) > _QUICK_FUSION_CHARACTERS

    def __call__(self, fuser: Fuser) -> bytes:
        (fusion,) = fuser._fuse_each([self._request])
        if isinstance(fusion, InputError):
            raise fusion
        fusion = replace(fusion, id=self._id, meta=self._meta)
        return (render_fusion(fusion) + render_exports(fusion)).encode() if self.as_html else _json(fusion)


class DigestJob:
    def __init__(
        self, settings: schemas.DigestSettings, documents: list[schemas.Document | Upload], *, as_html: bool
    ) -> None:
        if not documents:
            raise InputError("there are no documents to digest")
        self._documents = documents
        self._options = DigestOptions(words=settings.words, query=settings.query, mode=settings.mode)
        self._id, self._meta = settings.id, settings.meta
        self.as_html = as_html
        self.long = sum(map(_size, documents)) > _QUICK_DIGEST_CHARACTERS

    def __call__(self, fuser: Fuser) -> bytes:
        digest = replace(
            Digester(fuser).run(_read(self._documents), self._options), id=self._id, meta=self._meta
        )
        return (render_digest(digest) + render_exports(digest)).encode() if self.as_html else _json(digest)


class CheckJob:
    long = True  # Each sentence takes several passes of the encoder.

    def __init__(
        self, settings: schemas.CheckSettings, documents: list[schemas.Document | Upload], *, as_html: bool
    ) -> None:
        text_of(settings.text)
        if not documents:
            raise InputError("there are no documents to check against")
        self._settings, self._documents = settings, documents
        self.as_html = as_html

    def __call__(self, fuser: Fuser) -> bytes:
        settings = self._settings
        check = checker.run(settings.text, _read(self._documents), complete=settings.complete)
        check = replace(check, id=settings.id, meta=settings.meta)
        return (render_check(check) + render_exports(check)).encode() if self.as_html else _json(check)


def _read(documents: list[schemas.Document | Upload]) -> Sources:
    return [
        document_from_bytes(document.data, document.name) if isinstance(document, Upload) else dict(document)
        for document in documents
    ]


def _size(document: schemas.Document | Upload) -> int:
    if isinstance(document, schemas.Document):
        return len(document.text)
    # A small compressed file can hold a long text.
    compressed = document.data.startswith((b"PK", b"%PDF"))
    return len(document.data) + compressed * _QUICK_DIGEST_CHARACTERS


def _json(result: Fusion | Digest | Check) -> bytes:
    return to_json(result.to_dict()).encode()
