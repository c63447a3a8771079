"""Seeded inputs of odd shapes, at any size. A size counts tokens, roughly."""

import io
import json
import random
import string
from collections.abc import Callable

Shape = Callable[[random.Random, int], str]

NOUNS = "box ferry crane pump valve depot clerk report engine pier".split()
VERBS = "moved checked sold opened signed counted".split()
_ATOMS = [
    *"the a red box and or of not said that which it was is 12 3.5 May Oban Mr. é 渡 😀".split(),
    *"_ - . , ; : ( ) [ ] \" ' / \\ * # ` | $ % @ < > & = ! ? … —".split(),
    *[" ", "\n", "\t", "\u0301", "\u200b"],
]


def _repeated(unit: str, tokens: int, opening: str = "", ending: str = ".") -> Shape:
    return lambda _, size: opening + unit * (size // tokens) + ending


def _listed(item: Callable[[random.Random], str], tokens: int, joint: str, opening: str = "") -> Shape:
    return lambda rng, size: opening + joint.join(item(rng) for _ in range(size // tokens)) + "."


def _number(rng: random.Random) -> str:
    return str(rng.randrange(10_000))


def _name(rng: random.Random) -> str:
    return "".join(rng.choices(string.ascii_lowercase, k=7)).title()


def _clause(rng: random.Random) -> str:
    return f"the {rng.choice(NOUNS)} {rng.choice(VERBS)} the {rng.choice(NOUNS)}"


def _order(rng: random.Random) -> str:
    return f"Order {_number(rng)} for client {_number(rng)} was shipped from the depot to bay {_number(rng)}"


TEXTS: dict[str, Shape] = {
    "numbers": _listed(_number, 1, " ", "Readings were "),
    "amounts": _listed(lambda rng: f"${_number(rng)} million", 4, ", ", "It cost "),
    "dates": _listed(
        lambda rng: f"{rng.randint(1, 28)} May {rng.randint(1900, 2020)}", 4, ", ", "It met on "
    ),
    "names": _listed(_name, 1, " ", "We met "),
    "list with commas": _listed(
        lambda rng: f"a {rng.choice(NOUNS)} from {_name(rng)}", 5, ", ", "They bought "
    ),
    "run-on": _listed(_clause, 6, " and "),
    "nested clauses": _listed(lambda rng: f"the {rng.choice(NOUNS)} said", 4, " that "),
    "templated sentences": _listed(_order, 14, ". "),
    "one phrase again and again": _repeated("a red box ", 3, "It held "),
    "one sentence again and again": _repeated("The ferry left. ", 4),
    "chain of phrases": _repeated(" of the box", 3, "It is the lid"),
    "negations": _repeated("not ", 1, "It is ", "open."),
    "nested brackets": lambda _, size: "It left " + "(a " * (size // 3) + ")" * (size // 3) + ".",
    "open quotes": _repeated('"it ', 2, "She said "),
    "underscores": _repeated("_" * 5, 1, "Name: "),
    "dots": _repeated(".", 1, "Contents"),
    "dashes": _repeated("-", 1, "Total "),
    "one long word": _repeated("ab" * 5, 1, "The key is "),
    "hyphenated word": _repeated("a-", 2, "It is ", "b."),
    "long number": _repeated("12345", 1, "The total is "),
    "address": _repeated("/a", 2, "See https://example.org"),
    "spaces": _repeated(" " * 10, 1, "It left", "late."),
    "short lines": _repeated("Item\n", 1),
    "combining marks": _repeated("\u0301", 1, "It is a"),
}


def random_text(seed: int) -> tuple[str, Shape]:
    """A few random atoms, repeated. Most quadratic loops and regular expressions meet their worst case so."""
    rng = random.Random(seed)
    atoms = rng.choices(_ATOMS, k=rng.randint(1, 4))
    unit = "".join(atom + rng.choice(["", " "]) for atom in atoms)
    return f"repeated {unit!a}", _repeated(unit, len(atoms) + unit.count("."), "The ferry left ")


def _json(text: str) -> str:
    return json.dumps({"sentences": [text, text]})


def _docx(text: str) -> bytes:
    import docx

    document, data = docx.Document(), io.BytesIO()
    document.add_paragraph(text)
    document.save(data)
    return data.getvalue()


def _xlsx(text: str) -> bytes:
    import openpyxl

    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["s1", "s2"])
    for start in range(0, len(text), 30_000):  # A cell holds no more.
        book.active.append([text[start : start + 30_000]] * 2)
    book.save(data)
    return data.getvalue()


HOLDERS: dict[str, Callable[[str], bytes]] = {
    ".jsonl": lambda text: _json(text).encode(),
    ".json": lambda text: f"[\n{_json(text)}\n]".encode(),
    ".csv": lambda text: f"s1,s2\n{text},{text}\n".encode(),
    ".tsv": lambda text: f"s1\ts2\n{text}\t{text}\n".encode("cp1252", "replace"),
    ".xlsx": _xlsx,
    ".txt": str.encode,
    ".md": str.encode,
    ".html": lambda text: f"<html><body><p>{text}</p></body></html>".encode(),
    ".docx": _docx,
}
"""For each suffix, a file that holds any text. Nothing is escaped where a person might not escape it."""

FILES: dict[str, tuple[str, Shape]] = {
    "many columns": (".csv", lambda _, size: "s1,s2" + ",note" * size + "\nA,B" + ",x" * size),
    "many sentence columns": (".csv", lambda _, n: ",".join(f"s{i}" for i in range(n)) + "\n" + "A," * n),
    "a stray quote in each row": (".csv", _repeated('"A,B\n', 1, "s1,s2\n", "")),
    "quotes that close and open": (".csv", _repeated('A",B,"C\n', 1, 's1,s2\nA,"B\n', "")),
    "one group of many rows": (".csv", _repeated("g,A\n", 1, "group,sentence\n", "")),
    "list in a cell": (".csv", _repeated("'A', ", 1, 'sentences\n"[', ']"')),
    "blank lines": (".jsonl", _repeated("\n", 1, "", '["A", "B"]')),
    "many fields": (".jsonl", lambda _, n: json.dumps({"sentences": ["A"]} | {f"k{i}": i for i in range(n)})),
    "open brackets": (".json", _repeated("[", 1)),
    "many short records": (".json", _repeated('["A"],', 1, "[", '["A"]]')),
    "records one after another": (".json", _repeated('{"sentences": ["A"]}', 1, "", "")),
    "open string": (".json", _repeated('\\"', 1, '[{"a": "', "")),
    "nested elements": (".html", _repeated("<div><p>It left.", 1, "<html><body>")),
    "many elements": (".html", _repeated("<p>It <b>left</b>.</p>", 1, "<html><body>")),
    "wide table": (".html", _repeated("<td>1</td>", 1, "<html><body><table><tr>", "</tr></table>")),
    "nested quotations": (".md", _repeated("> ", 1, "", "It left.")),
    "open emphasis": (".md", _repeated("*a [b ", 1)),
    "long table": (".md", _repeated("| a | 1 |\n", 1, "| x | y |\n|---|---|\n", "")),
}
