"""What a site puts around a page's content: menus, sidebars, comments, captions and buttons."""

import re
from collections import Counter

from lxml import etree
from lxml.html import HtmlElement

from sentfuse._documents.lines import is_finished

_TAGS = frozenset("nav aside footer figcaption button dialog menu".split())
_ROLES = frozenset("navigation banner complementary contentinfo search dialog menu menubar".split())
# A name counts whole or with a usual prefix or ending, so "photo-caption" does and "has-caption" does not.
_NAME = re.compile(
    r"(?:(?:site|page|main|top|global|article|post|entry|wp|image|photo|media|social|mw|left|right)[-_]*)?"
    r"(?:nav(?:bar|igation|box)?|menu|sidebar|footer|breadcrumbs?|comments|caption|share|sharing|related"
    r"|ads?|advert(?:isement)?|promo|newsletter|cookies?|consent|toc|editsection|headerlink|sr-only)"
    r"(?:[-_]+(?:area|section|list|links?|bar|box|banner|notice|buttons|tools|text|posts|articles|stories"
    r"|container|wrapper|signup|slot))?",
    re.IGNORECASE,
)
_CONTENT = "//main|//article|//*[@role='main']"
_LISTS_OF_LINKS = ("ul", "ol", "p", "div", "table", "header", "section")
_LINKED_SHARE = 0.8


def remove_furniture(root: HtmlElement) -> None:
    """Whatever its name, an element that holds most of the page's prose stays."""
    letters, linked = _letters(root)
    prose = letters[root] - linked[root]
    content = set(root.xpath(_CONTENT))
    holders = {holder for element in content for holder in (element, *element.iterancestors())}
    content_is_marked = any(2 * (letters[element] - linked[element]) > prose for element in content)
    for element in root.iterdescendants():
        if 2 * (letters[element] - linked[element]) > prose or not letters[element]:
            continue
        if _is_named_so(element) or _is_links(element, linked[element] / letters[element]):
            element.tag = "furniture"
    for holder in holders - content if content_is_marked else ():
        if content.isdisjoint(holder.iterancestors()):
            for element in holder:
                if element not in holders and not _has_prose_or_title(element):
                    element.tag = "furniture"
    etree.strip_elements(root, "furniture", with_tail=False)


def _letters(root: HtmlElement) -> tuple[Counter[HtmlElement], Counter[HtmlElement]]:
    """How many letters each element holds, and how many of them are in links."""
    letters: Counter[HtmlElement] = Counter()
    linked: Counter[HtmlElement] = Counter()
    for _, element in etree.iterwalk(root):
        own = "".join([element.text or "", *(child.tail or "" for child in element)])
        letters[element] = sum(map(str.isalnum, own)) + sum(letters[child] for child in element)
        is_link = element.tag == "a" and "href" in element.attrib
        linked[element] = letters[element] if is_link else sum(linked[child] for child in element)
    return letters, linked


def _is_named_so(element: HtmlElement) -> bool:
    if element.tag in _TAGS or element.get("role") in _ROLES:
        # Within an article, these hold its own notes and corrections.
        return not (element.tag in ("aside", "footer") and element.xpath("ancestor::article and .//p"))
    names = element.get("class", "").split()
    # A section's id is made from its title, which may be any word.
    if not element.xpath("(self::*|*[1])[self::section or self::h1 or self::h2 or self::h3 or self::h4]"):
        names.append(element.get("id", ""))
    elif element.get("id") == "comments" and element.tag in ("div", "section"):
        return True
    return any(map(_NAME.fullmatch, names)) and not element.xpath("ancestor::pre")


def _is_links(element: HtmlElement, linked_share: float) -> bool:
    if element.tag == "td":  # A menu beside the content of a page that is laid out as a table.
        return linked_share >= _LINKED_SHARE and bool(element.xpath("../td[h1 or h2 or p[3]]"))
    if element.tag not in _LISTS_OF_LINKS or linked_share < _LINKED_SHARE:
        return False
    is_data_or_title = element.xpath(
        "(not(self::ul) and parent::td) or ancestor::li or .//th or .//h1 or .//h2"
    )
    return not is_data_or_title and not is_finished(element.text_content().rstrip())


def _has_prose_or_title(element: HtmlElement) -> bool:
    if element.xpath("descendant-or-self::*[self::h1 or self::table or self::pre]"):
        return True
    return any(is_finished(text.rstrip()) for text in element.itertext())
