import pytest


@pytest.fixture
def reports():
    """Three reports of one event. They agree on the fire, differ on the injured, and each adds a point."""
    return [
        "PORT ELLEN (AP) — A fire destroyed a grain warehouse at the harbour on Monday night. "
        "Twelve workers were taken to hospital after the fire. "
        "The insurer Norvale Mutual put the cost of the damage at $4.5 million.",
        "A large fire destroyed a grain warehouse at the harbour late on Monday.\n\n"
        "Fourteen workers were taken to hospital after the fire.\n\n"
        "Ferries to the mainland were cancelled until Thursday. They will resume at dawn.\n\n"
        "Sign up for our newsletter to get the news in your inbox.",
        "A fire on Monday night destroyed a grain warehouse at the harbour, the council said. "
        "Investigators suspect that a faulty conveyor belt caused the first sparks.",
    ]


@pytest.fixture
def folder(tmp_path, reports):
    root = tmp_path / "reports"
    root.mkdir()
    for name, text in zip("abc", reports, strict=True):
        (root / f"{name}.txt").write_text(text, encoding="utf-8")
    return root
