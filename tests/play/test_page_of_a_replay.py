"""The page of a replay, in a real browser."""

from piloting import ODD_NAME, until

import lanista
from support import GAMES, finish, run

NAME = f"</script>{ODD_NAME}"
STEP_THROUGH = """last => Array.from({length: last}, () => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true}));
    const title = document.querySelector("#title").textContent;
    return [title, document.querySelectorAll("#pieces > g").length];
})"""


def recorded(game, path):
    """A match in which every card has an odd name."""
    cards = lanista.load(game).cards.values()
    changes = {f"{it.id}.name": NAME for it in cards if "name" in it.fields}
    finish(lanista.load(game, changes=changes).new_match(1)).save(path)
    return lanista.load_replay(path)


def test_each_game_is_stepped_through_with_no_error_and_no_request(browser, tmp_path):
    page, pages = browser.page, []
    for game in GAMES:
        replay, path = recorded(game, tmp_path / "match.jsonl"), tmp_path / f"{game}.html"
        review = lanista.review(replay, simulations=8) if game == "wizard-duel" else None
        replay.write_html(path, review=review)
        # Without its policy, so that it is seen to ask for nothing, and not just to be refused.
        path.write_text(path.read_text().replace("Content-Security-Policy", "none"))
        page.goto(path.as_uri())
        pages.append(path.as_uri())
        last = len(replay.steps) - 1
        shown = page.evaluate(STEP_THROUGH, last)
        scenes = map(replay.scene, range(1, last + 1))
        assert shown == [[it["title"], len(it["tokens"])] for it in scenes]
        assert replay.steps[-1].events[-1].text in page.inner_text("#log .now")
        assert NAME in page.text_content("#cards")
        assert game == "ophidian" or NAME in page.text_content("#pieces")
        assert page.locator("script").count() == 2
        for key, step in [("ArrowLeft", last - 1), ("Home", 0)]:
            page.keyboard.press(key)
            assert page.inner_text("#step") == f"Step {step} of {last}"
        page.click("text=Round »")
        at = int(page.input_value("#scrubber"))
        assert replay.scene(at)["round"] == replay.scene(at - 1)["round"] + 1
        page.locator("#scrubber").fill("3")
        assert page.locator("#log > div:visible").count() <= 4
        assert page.locator("#chart").count() == bool(review)
    assert page.inner_text("#chance") == f"{review.chances[3]:.0%}"
    page.click("#play")
    page.wait_for_selector("text=Step 4 of")
    assert (browser.asked, browser.said) == (pages, [])


def test_a_page_for_one_seat_holds_no_secret_of_the_other(tmp_path):
    match = until("ophidian", lambda it: it.verb == "pass")
    match.save(file := tmp_path / "match.jsonl")
    secrets = set(match.view(1).hand) - set(match.view(0).hand)
    assert len(secrets) > 3
    for flags, is_told in [((), True), (("--seat", "red"), False)]:
        assert run("replay", file, "--html", tmp_path / "page.html", *flags).returncode == 0
        page = (tmp_path / "page.html").read_text()
        names = [it for card in secrets for it in (card, match.game.cards[card].name)]
        assert {it in page for it in [*names, "seed 3"]} == {is_told}


def test_a_page_replaces_no_other_file(tmp_path):
    lanista.load("wizard-duel").new_match(1).save(file := tmp_path / "match.jsonl")
    (other := tmp_path / "index.html").write_text("mine")
    assert run("replay", file, "--html", other).returncode == 2
    assert other.read_text() == "mine"
