"""A claim: the wording that a digest uses for it, and the others that bear on it."""

from dataclasses import dataclass, field

from sentfuse._digest.excerpts import Excerpt, Wording


@dataclass(slots=True, eq=False)
class Claim:
    wordings: list[Wording]
    """Those that it stands for. The first is the one that is written."""
    related: list[Wording] = field(default_factory=list)
    """Others that may say it, or part of it, or otherwise. They can be written in their own right."""

    @property
    def centre(self) -> Excerpt:
        return self.wordings[0].first

    @property
    def members(self) -> list[Excerpt]:
        return [passage for wording in self.wordings for passage in wording.copies]
