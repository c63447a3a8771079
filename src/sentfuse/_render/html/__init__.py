"""How results look in HTML: one rendering for the web page, the saved report and notebooks."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from sentfuse._render.check_text import check_lines, pieces, quoted_pieces, summary, verdict_name
from sentfuse._render.digest_table import POSITIONS
from sentfuse._render.digest_text import as_markdown, document_name, report_lines, section_breaks
from sentfuse._render.html.layout import cut_sources, first_citations, key, runs_of
from sentfuse._results.check import Check
from sentfuse._results.digest import Digest
from sentfuse._results.fusion import Fusion

_SURROGATE = re.compile("[\ud800-\udfff]")
_COLOURS = 8


def render_fusion(fusion: Fusion) -> str:
    """A fragment that needs result.css and result.js on its page."""
    return _render("fusion.html", fusion=fusion, sources=cut_sources(fusion.sentences, [fusion]))


def render_digest(digest: Digest) -> str:
    """A fragment that needs result.css and result.js on its page."""
    texts = [document.text for document in digest.documents]
    return _render("digest.html", digest=digest, texts=texts, sources=cut_sources(texts, digest.sentences))


def render_digest_page(digest: Digest) -> str:
    """A whole page that loads nothing."""
    return _report(digest, render_digest(digest))


def render_check(check: Check) -> str:
    """A fragment that needs result.css on its page."""
    return _render("check.html", check=check)


def render_check_page(check: Check) -> str:
    """A whole page that loads nothing."""
    return _report(check, render_check(check))


def render_exports(result: Fusion | Digest | Check) -> str:
    """The buttons that copy and save a result, with their texts. The web page's script makes them work."""
    if not result.text:
        return ""
    if isinstance(result, Fusion):
        return _render("exports.html", text=result.text, files={})
    # The script puts the fragment into the page, which would otherwise be sent twice.
    page = _report(result, "<!--result-->")
    if isinstance(result, Check):
        text = "".join(f"{line.plain}\n" for line in check_lines(result))
        return _render("exports.html", text=text, name="check", files={"txt": text, "html": page})
    text = "".join(f"{line}\n" for line in report_lines(result))
    files = {"txt": text, "md": as_markdown(result), "html": page}
    return _render("exports.html", text=text, name="digest", files=files)


def _report(result: Digest | Check, fragment: str) -> str:
    style, script = asset("result.css"), asset("result.js")
    policy = f"default-src 'none'; img-src data:; style-src {_hashed(style)}; script-src {_hashed(script)}"
    return _render(
        "report.html",
        digest=result if isinstance(result, Digest) else None,
        count=len(result.documents),
        result=fragment,
        style=style,
        script=script,
        policy=policy,
    )


def for_notebook(fragment: str) -> str:
    """The fragment with its style and script, because a cell can count on nothing around it."""
    return f"<style>{asset('result.css')}</style>{fragment}<script>{asset('result.js')}</script>"


@cache
def asset(name: str) -> str:
    return (files(__name__) / "assets" / name).read_text(encoding="utf-8")


def _render(template: str, **values: object) -> str:
    # Half of a surrogate pair could not be written to a file or a response.
    return _SURROGATE.sub("\ufffd", _templates().get_template(template).render(values))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        key=key,
        document_name=document_name,
        runs_of=runs_of,
        pieces=pieces,
        quoted_pieces=quoted_pieces,
        summary=summary,
        verdict_name=verdict_name,
        section_breaks=section_breaks,
        positions=POSITIONS,
        first_citations=first_citations,
        colour=lambda source: f"sf-c{source % _COLOURS}",
    )
    environment.tests["worded"] = lambda text: any(map(str.isalnum, text))
    return environment


def _hashed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
