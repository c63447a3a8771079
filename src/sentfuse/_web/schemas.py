"""The HTTP interface's bodies. Requests are checked against these; responses are only described by them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from sentfuse._models.options import MAX_TOP
from sentfuse._results.check import Verdict
from sentfuse._results.fusion import Mode


def _whole(value: Any) -> Any:
    """JSON Schema counts 12.0 as an integer."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


_Count = Annotated[int, Field(ge=1), BeforeValidator(_whole)]


class _Body(BaseModel):
    # Strict, so that a misspelt option or a `true` for a number is an error and not a surprise.
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class _Request(_Body):
    id: Any = None
    """Comes back unchanged."""
    meta: dict[str, Any] = Field(default_factory=dict)
    """Comes back unchanged."""


class _MergeRequest(_Request):
    mode: Mode = "intersection"
    """What the inputs agree on, or all that they say."""


class FuseRequest(_MergeRequest):
    sentences: Annotated[list[str], Field(fail_fast=True)]
    """The sentences to fuse."""
    strict: bool = False
    """In an intersection, keep only details that every input has."""
    max_words: _Count | None = None
    """The most words that the fusion may have."""
    min_words: _Count | None = None
    """The fewest words that the fusion may have."""
    keep: Annotated[list[str], Field(fail_fast=True, max_length=100)] = Field(default_factory=list)
    """Phrases of the inputs that must appear."""
    top: Annotated[int, Field(ge=1, le=MAX_TOP), BeforeValidator(_whole)] = 1
    """How many results to give. Those after the first are in `alternatives`."""
    explain: bool = False
    """Add the features that mattered most, as `explanation`."""


class Document(_Body):
    """In a request, any other fields are moved to `meta`."""

    model_config = ConfigDict(extra="allow")

    text: str
    """The document itself, never a path or an address. Offsets index this."""
    id: Any = None
    """Your name for the document."""
    meta: dict[str, Any] = Field(default_factory=dict)
    """Comes back unchanged."""


class DigestSettings(_MergeRequest):
    words: _Count | None = None
    """A hard limit on the length. By default an intersection has 100 words, and a union no limit."""
    query: str | None = None
    """A question to focus on."""


class CheckSettings(_Request):
    text: str
    """The text to check."""
    complete: bool = False
    """Also list the documents' claims that the text leaves out, as `missing`."""


class _WithDocuments(_Body):
    documents: Annotated[list[Document], Field(fail_fast=True)]
    """Each is a record, or just its text."""

    @field_validator("documents", mode="before", json_schema_input_type=list[str | Document])
    @classmethod
    def _accept_bare_texts(cls, documents: Any) -> Any:
        # A union type would report each fault once for every branch.
        if not isinstance(documents, list):
            return documents
        return [{"text": document} if isinstance(document, str) else document for document in documents]


class DigestRequest(_WithDocuments, DigestSettings):
    pass


class CheckRequest(_WithDocuments, CheckSettings):
    pass


class Span(_Body):
    source: int
    """The input's position, from 0."""
    start: int
    """An offset in Unicode code points, as in Python. In JavaScript, index `Array.from(text)`."""
    end: int
    """The offset after the last character."""


class Token(_Body):
    text: str
    source: int | None
    """The input that the token was copied from, or null for glue, which has none of the other fields."""
    start: int = Field(default_factory=int)
    """As in a span."""
    end: int = Field(default_factory=int)
    """As in a span."""
    support: list[int] = Field(default_factory=list)
    """The inputs that have the word or an equivalent."""


class Alternative(_Body):
    text: str
    tokens: list[Token]
    score: float | None


class Conflict(_Body):
    kind: str
    """What the spans disagree about."""
    spans: list[Span]


class Note(_Body):
    code: str
    """Stable, for programs."""
    message: str
    """For people."""


class Feature(_Body):
    feature: str
    value: float
    """Its contribution to the score."""


class _Result(_Body):
    id: Any
    mode: Mode
    text: str
    """Without citation marks. When it is empty, a note says why."""
    notes: list[Note]
    meta: dict[str, Any]
    format_version: int


class Fusion(_Result):
    tokens: list[Token]
    """The words and marks of `text`, each with its origin."""
    score: float | None
    """The decoder's objective."""
    bound: float | None
    """No sentence scores above this."""
    optimal: bool | None
    """Whether the result is proven best. Null after reranking or a fallback."""
    fallback: bool
    """Whether a plainer sentence stood in for a fusion."""
    alternatives: list[Alternative]
    """The further results of `top`."""
    omitted: list[Span]
    """What was left out."""
    conflicts: list[Conflict]
    """Where the inputs disagree."""
    explanation: list[Feature] = Field(default_factory=list)
    """Only with `explain`."""


class Stance(_Body):
    """What one document has to say on a sentence of a digest."""

    document: int
    position: str
    """says, says_part or says_otherwise."""
    spans: list[Span]
    """The passages in which it does."""


class DigestSentence(Fusion):
    """A fusion whose `source` and `support` index the documents."""

    documents: list[int]
    """The documents that it cites."""
    inputs: list[Span]
    """The sentences in them that it stands for."""
    kind: str
    """What it was in its document: sentence, heading, list_item, step, table_row or code."""
    headings: list[Span]
    """Those that it stands under, outermost first."""
    stances: list[Stance]
    """Who says it, part of it or otherwise. The other documents are silent."""


class Digest(_Result):
    query: str | None
    sentences: list[DigestSentence]
    documents: list[Document]
    """With the text that was extracted from any file."""


class TextSpan(_Body):
    """Characters of the checked text, counted as in a span."""

    start: int
    end: int


class CheckedSentence(TextSpan):
    verdict: Verdict
    score: float
    """From 0 to 1. It is higher the likelier it is that the documents support all of the sentence."""
    unsupported: list[TextSpan]
    """Its doubtful words."""
    evidence: list[Span]
    """The documents' sentences that it was judged by."""
    against: list[Span]
    """The documents' words that contradict it."""


class MissingClaim(Span):
    """A sentence of a document that the text does not say in full."""

    unsaid: list[Span]
    """The words that the text lacks."""


class Check(_Body):
    id: Any
    text: str
    verdict: Verdict
    """That of the worst sentence."""
    score: float
    """The lowest of its sentences."""
    sentences: list[CheckedSentence]
    missing: list[MissingClaim]
    """Empty without `complete`."""
    documents: list[Document]
    """With the text that was extracted from any file."""
    notes: list[Note]
    meta: dict[str, Any]
    format_version: int


class Health(_Body):
    status: Literal["ok"]
    version: str
    jobs: int
    """Requests that are running or waiting."""


class Error(_Body):
    error: str
    """The cause, for people."""
