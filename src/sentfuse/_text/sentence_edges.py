"""How a written sentence opens and closes."""

STOPS = (".", "!", "?", "…", "。", "！", "？", "।", "؟")


def capitalised(text: str) -> str:
    # "iPhone", URLs and ids keep their spelling.
    fixed = any(char.isupper() or char in "/@_" for char in text[1:]) or "." in text[:-1]
    first = text[0].upper()
    return text if fixed or len(first) != 1 else first + text[1:]
