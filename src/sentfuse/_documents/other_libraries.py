"""Other libraries' documents, known by their attributes so that none of those libraries is imported."""

from typing import Any

from sentfuse._results.errors import InputError


def as_record(item: Any) -> Any:
    """A record for a document of LangChain, Haystack, LlamaIndex or spaCy. Others come back as they are."""
    if _has(item, "page_content", "metadata"):
        return {"id": getattr(item, "id", None), "text": item.page_content, "meta": item.metadata}
    if _has(item, "content", "meta", "id"):
        return {"id": item.id, "text": item.content or "", "meta": item.meta}
    if _has(item, "get_content", "node_id", "metadata"):
        return {"id": item.node_id, "text": item.get_content(), "meta": item.metadata}
    if _has(item, "text", "vocab"):
        return {"text": item.text}
    return item


def as_text(item: Any) -> Any:
    """The text of another library's document. Anything else comes back as it is."""
    record = as_record(item)
    return item if record is item else record["text"]


def as_records(items: Any) -> Any:
    """A list of records for one such document, or for a pandas column, whose index gives the ids."""
    if _has(items, "iloc", "columns"):  # Iterating over it would give the names of its columns.
        raise InputError("a whole table cannot be read as texts. Give one column, as in table['text']")
    if _has(items, "iloc", "isna"):
        ids = (label if isinstance(label, str | int) else str(label) for label in items.index.tolist())
        return [
            {"id": label, "text": "" if is_empty else as_text(cell)}
            for label, cell, is_empty in zip(ids, items, items.isna(), strict=True)
        ]
    record = as_record(items)
    return items if record is items else [record]


def as_texts(items: Any) -> Any:
    """The texts of a pandas column, or the sentences of a spaCy `Doc`. Anything else comes back as it is."""
    if _has(items, "text", "vocab", "has_annotation") and items.has_annotation("SENT_START"):
        return [sentence.text for sentence in items.sents]
    records = as_records(items)
    return items if records is items else [record["text"] for record in records]


def _has(item: object, *names: str) -> bool:
    return all(hasattr(item, name) for name in names)
