"""Putting the editor's candidates beside those of the rules."""

from collections.abc import Iterable
from dataclasses import Field, replace
from typing import Any, ClassVar, Protocol, TypeVar

from sentfuse._models.default.editor.editing import Belief, spelled
from sentfuse._text.tree import Tree


class _Candidate(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def tree(self) -> Tree: ...

    @property
    def belief(self) -> Belief: ...


Item = TypeVar("Item", bound=_Candidate)


def with_edits(by_rules: Iterable[Item], by_editor: Iterable[Item]) -> list[Item]:
    """A candidate that both make stands once, with the rules' tree and the editor's belief."""
    edits: dict[tuple[str, ...], Item] = {}
    for item in by_editor:
        edits.setdefault(spelled(item.tree.words), item)
    found = [
        replace(item, belief=twin.belief._replace(is_by_rules=True))
        if (twin := edits.pop(spelled(item.tree.words), None))
        else item
        for item in by_rules
    ]
    return [*found, *edits.values()]
