"""Check a built site's links."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class _Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids: set[str | None] = set()
        self.links: list[str] = []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.ids.add(dict(attrs).get("id"))
        self.links += [value for name, value in attrs if name in ("href", "src") and value]


def broken_links(site: Path) -> list[str]:
    """Links within the site to a file or an anchor that is not there."""
    pages, broken = {path.resolve(): _Page(path) for path in sorted(site.rglob("*.html"))}, []
    for path, page in pages.items():
        for link in map(urlsplit, dict.fromkeys(page.links)):
            if link.scheme or link.netloc:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            if not target.exists() or (
                link.fragment and target in pages and unquote(link.fragment) not in pages[target].ids
            ):
                broken.append(f"{path.relative_to(site.resolve()).as_posix()}: {link.geturl()}")
    return broken
