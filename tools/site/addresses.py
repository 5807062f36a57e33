"""From the links that the notebooks and the docs hold to the site's own. This also runs in the browser."""

import re
from html import unescape
from urllib.parse import unquote

_LINK = re.compile(r'(<a [^>]*?href=")(?![a-z]+:)([^"#]*)(?:#([^"]*))?"')


def anchor(heading: str) -> str:
    """GitHub's anchor for a heading. Jupyter's anchor for that heading gives the same.

    >>> anchor("Explore: step through the deaths"), anchor("Explore:-step-through-the-deaths")
    ('explore-step-through-the-deaths', 'explore-step-through-the-deaths')
    """
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")


def relinked(html: str) -> str:
    """The HTML, with its links to notebooks and Markdown files turned into links to their pages.

    >>> relinked('<a href="../notebooks/07_prevalence.ipynb#The-paper&#39;s-test">')
    '<a href="../notebooks/07_prevalence.html#the-papers-test">'
    """

    def to_page(link: re.Match[str]) -> str:
        page = re.sub(r"\.(ipynb|md)$", ".html", re.sub(r"^\.\./README\.md$", "../index.html", link[2]))
        return f'{link[1]}{page}{"#" + anchor(unquote(unescape(link[3]))) if link[3] else ""}"'

    return _LINK.sub(to_page, html)
