"""The balance report, in a real browser."""

import lanista

NAME = '<script>alert(1)</script> & "Co"'


def test_the_page_needs_no_network_and_shows_names_as_typed(browser, tmp_path):
    game = lanista.load("wizard-duel", changes={"storm.name": NAME, "storm.health": 60})
    lanista.balance(game, matches=400).write_html(path := tmp_path / "report.html")
    # Without its policy, so that the page is seen to ask for nothing, and not just to be refused.
    path.write_text(path.read_text().replace("Content-Security-Policy", "none"))
    page = browser.page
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
    assert (browser.asked, browser.said) == ([path.as_uri()], [])
