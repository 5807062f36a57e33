import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools import site


@pytest.fixture(scope="module")
def page(lab):
    pytest.importorskip("sphinx")
    site.main()
    with lab.browser.new_context(offline=True) as context:
        yield context.new_page()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_on_any_page(page, scheme):
    page.emulate_media(color_scheme=scheme)
    paths, found = [site.SITE / "index.html", *site.SITE.glob("[!_]*/*.html")], []
    for path in paths:
        page.goto(path.as_uri())
        violations = Axe().run(page, context="article").response["violations"]
        found += [(path.name, v["id"]) for v in violations if v["impact"] in ("serious", "critical")]
    assert len(paths) > 40 and found == []


def test_search_finds_a_lesson(page):
    page.goto(f"{(site.SITE / 'search.html').as_uri()}?q=Greenwood")
    page.locator("ul.search a", has_text="3. Reading a curve").first.click()
    expect(page.locator("article img[alt*='Kaplan-Meier']").first).to_be_visible(timeout=15_000)


def test_broken_links_are_found(tmp_path):
    (tmp_path / "a.html").write_text('<a id="x" href="#x"></a><a href="a.html#y"></a><img src="gone.png">')
    assert site.broken_links(tmp_path) == ["a.html: a.html#y", "a.html: gone.png"]
