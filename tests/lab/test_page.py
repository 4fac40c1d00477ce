"""The balance report, in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

import lanista

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NAME = '<script>alert(1)</script> & "Co"'


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
def test_the_page_needs_no_network_and_shows_names_as_typed(tmp_path):
    game = lanista.load("wizard-duel", changes={"storm.name": NAME, "storm.health": 60})
    lanista.balance(game, matches=400).write_html(path := tmp_path / "report.html")
    # Without its policy, so that the page is seen to ask for nothing, and not just to be refused.
    path.write_text(path.read_text().replace("Content-Security-Policy", "none"))
    asked, said = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )
        page = browser.new_context(offline=True).new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", said.append)
        page.on("pageerror", said.append)
        page.goto(path.as_uri())
        assert page.locator("h2").first.inner_text() == "Findings"
        assert f"Too strong, in points of win chance: {NAME}" in page.inner_text("#findings")
        assert [it.bounding_box()["width"] > 200 for it in page.locator("figure svg").all()] == [
            True
        ] * 3
        assert NAME in page.locator("figure svg text").all_text_contents()
        page.locator(".example summary").first.click()
        assert "wins" in page.locator(".example pre").first.inner_text()
        assert "differ from lanista's starter pack: storm" in page.inner_text("body")
        assert "end.turn-cap" in page.text_content("#switches")
        assert page.locator("script").count() == 0
    assert (asked, said) == ([path.as_uri()], [])
