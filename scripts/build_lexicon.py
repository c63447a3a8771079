"""Derive the shipped lexicon from WordNet 3.0's database files.

python scripts/build_lexicon.py /usr/share/wordnet
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from sentfuse._text.language_model import shipped_language_model
from sentfuse._text.lexicon import FORMAT_VERSION, TABLE

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# "\" links an adjective to its noun and an adverb to its adjective.
_RELATIONS = {"+": "derivations", "\\": "derivations", "!": "antonyms"}
_PERSON_FILE = "18"
_POSITION_MARK = re.compile(r"\([a-z]+\)$")

Synset = tuple[str, str]
"""A part of speech and an offset in its file."""


def _rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def _read_senses(folder: Path) -> dict[tuple[str, str], list[Synset]]:
    """The synsets of each part of speech and single word, commonest first."""
    return {
        (pos, row[0]): [(pos, offset) for offset in row[-int(row[2]) :]]
        for pos, name in _FILES.items()
        for row in _rows(folder / f"index.{name}")
        if "_" not in row[0]
    }


def _read_synsets(folder: Path) -> tuple[dict[Synset, list[str]], list[tuple[str, Synset, int, Synset, int]]]:
    """Each synset's words, and the links from one word to another."""
    members = {}
    links = []
    for pos, name in _FILES.items():
        for row in _rows(folder / f"data.{name}"):
            end = 4 + 2 * int(row[3], 16)
            members[pos, row[0]] = [_POSITION_MARK.sub("", word).lower() for word in row[4:end:2]]
            for at in range(end + 1, end + 1 + 4 * int(row[end]), 4):
                symbol, offset, other_pos, ends = row[at : at + 4]
                if symbol in _RELATIONS and ends != "0000":
                    source, target = int(ends[:2], 16) - 1, int(ends[2:], 16) - 1
                    other = (other_pos.replace("s", "a"), offset)
                    links.append((_RELATIONS[symbol], (pos, row[0]), source, other, target))
    return members, links


def _read_kinds(
    folder: Path, senses: dict[tuple[str, str], list[Synset]], single: dict[Synset, list[str]]
) -> dict[str, object]:
    """For each common word's first sense: whether it is a person, and the words up to two steps above it."""
    parents: dict[Synset, list[Synset]] = {}
    people = set()
    for pos in "nv":
        for row in _rows(folder / f"data.{_FILES[pos]}"):
            parents[pos, row[0]] = [(pos, row[at + 1]) for at, symbol in enumerate(row) if symbol == "@"]
            if pos == "n" and row[1] == _PERSON_FILE and "@i" not in row:
                people.add((pos, row[0]))
    known = shipped_language_model()
    first = {key: synsets[0] for key, synsets in senses.items() if key[0] in "nv" and key[1] in known}
    broader = {}
    for (pos, word), synset in first.items():
        above = parents[synset] + [top for parent in parents[synset] for top in parents[parent] if pos == "n"]
        words = {
            other
            for top in above
            for other in single[top]
            if top in senses[pos, other][:2] and other in known
        }
        if words := words - {word}:
            broader[f"{pos} {word}"] = " ".join(sorted(words))
    return {
        "people": sorted(word for (_, word), synset in first.items() if synset in people),
        "broader": broader,
    }


def build(folder: Path) -> dict[str, object]:
    senses = _read_senses(folder)
    members, links = _read_synsets(folder)
    single = {synset: sorted({w for w in words if "_" not in w}) for synset, words in members.items()}
    shared = [synset for synset, words in single.items() if len(words) > 1]
    numbers = {synset: str(number) for number, synset in enumerate(shared)}
    # A sense without synonyms keeps its place as an empty field, so that ranks stay true.
    ranked = {
        f"{pos} {word}": line
        for (pos, word), synsets in senses.items()
        if (line := ",".join(numbers.get(synset, "") for synset in synsets).rstrip(","))
    }
    related: dict[str, dict[str, dict[str, int]]] = {name: defaultdict(dict) for name in _RELATIONS.values()}
    for relation, synset, source, other, target in links:
        left, right = members[synset][source], members[other][target]
        if left != right and "_" not in left + right:
            rank = 1 + max(senses[synset[0], left].index(synset), senses[other[0], right].index(other))
            for word, partner in ((left, right), (right, left)):
                known = related[relation][word]
                known[partner] = min(rank, known.get(partner, rank))
    return {
        "format_version": FORMAT_VERSION,
        "synsets": [" ".join(single[synset]) for synset in shared],
        "senses": ranked,
        **_read_kinds(folder, senses, single),
        **{
            relation: {
                word: " ".join(f"{partner}:{rank}" for partner, rank in sorted(partners.items()))
                for word, partners in sorted(table.items())
            }
            for relation, table in related.items()
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder that holds index.noun and data.noun")
    table = json.dumps(build(parser.parse_args().wordnet), separators=(",", ":"))
    TABLE.write_bytes(gzip.compress(table.encode(), mtime=0))


if __name__ == "__main__":
    main()
