"""Makes the README's pictures. It needs Playwright, the `lab` extra, and Chromium on the PATH."""

import asyncio
import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import lanista
from lanista_cli.screens.app import Lanista
from lanista_cli.screens.match import MatchScreen
from lanista_cli.table.session import Session

PICTURES = Path(__file__).parent / "pictures"


async def screen(folder: Path) -> str:
    """Wild Assent, when the first seat has a choice of attacks."""
    match, greedy = lanista.load("wild-assent").new_match(5), lanista.make_agent("greedy")

    def is_worth_showing() -> bool:
        verbs = [action.verb for action in match.legal_actions()]
        return match.seat == 0 and verbs.count("attack") > 1 and "move" in verbs

    while not is_worth_showing():
        match.play(greedy(match.view(match.seat or 0), match.legal_actions()))
    table = MatchScreen(Session(match, ["human", "normal"], folder / "match.jsonl"), welcomes=False)
    async with Lanista(lambda: table).run_test(size=(116, 36)) as pilot:
        await pilot.pause()
        while table.odds_lane.is_busy or table.save_lane.is_busy:
            await pilot.pause(0.1)
        await pilot.pause()
        picture = pilot.app.export_screenshot(title="lanista play wild-assent")
    # Its own font would have to be fetched.
    return re.sub(r"@font-face \{.*?\}", "", picture, flags=re.S).replace(
        "Fira Code", "DejaVu Sans Mono"
    )


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        match, report = asyncio.run(screen(Path(name))), Path(name) / "report.html"
        lanista.balance(lanista.load("radiant-tactics"), matches=2000).write_html(report)
        with sync_playwright() as playwright:
            chromium = shutil.which("chromium") or shutil.which("chromium-browser")
            browser = playwright.chromium.launch(
                executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
            )
            page = browser.new_page(offline=True, viewport={"width": 1100, "height": 960})
            page.set_content(match)
            page.locator("svg").screenshot(path=PICTURES / "match.png", omit_background=True)
            page.set_viewport_size({"width": 920, "height": 960})
            page.goto(report.as_uri())
            page.screenshot(path=PICTURES / "balance.png")


if __name__ == "__main__":
    main()
