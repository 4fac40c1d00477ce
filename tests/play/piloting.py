"""Driving the screens as a person does: by keys and clicks, and by what they show."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

import lanista
from lanista_cli.screens.app import Lanista
from lanista_cli.screens.lane import Lane
from lanista_cli.screens.match import MatchScreen
from lanista_cli.table.session import Session

BLUES = ("storm-caller", "undying-saint", "ash-seer", "candle-monk")
SHORT = {
    "arena-rex": {"options": {"end.turn-limit": 8}},
    "ophidian": {"changes": {f"{it}.life": 1 for it in BLUES}},
    "radiant-tactics": {"setup": "tier-1"},
    "wild-assent": {"setup": "quick", "options": {"match.round-limit": 1}},
    "wizard-duel": {"options": {"end.turn-cap": 2}},
}
"""What makes each game end soon."""
ODD_NAME = "<script>[bold]&"


def piloted(test):
    @functools.wraps(test)
    def run(*arguments, **more):
        asyncio.run(test(*arguments, **more))

    return run


class Person:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())

    def reads(self, widget):
        """What a widget shows, on one line."""
        x, y, width, height = widget.region
        strips = self.screen._compositor.render_strips()[y : y + height]
        return " ".join(" ".join(it.crop(x, x + width).text for it in strips).split())

    async def settle(self, but=("odds_lane", "save_lane")):
        limit = time.monotonic() + 60
        while time.monotonic() < limit:
            await self.pilot.pause(0.001)
            lanes = (
                it
                for name, it in vars(self.screen).items()
                if isinstance(it, Lane) and name not in but
            )
            if not any(lane.is_busy for lane in lanes):
                return await self.pilot.pause(0.001)
        raise TimeoutError

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def type(self, line):
        await self.pilot.press(line[0])
        self.screen.query_one("Input").insert_text_at_cursor(line[1:])
        await self.press("enter")

    async def click(self, widget, offset=(0, 0)):
        assert await self.pilot.click(widget, offset)
        await self.settle()

    async def click_on(self, name):
        """A place or a piece of the board."""
        board = self.screen.table.board
        board.point_at([name])
        await self.pilot.pause(0.001)
        spot = board.canvas.named([name])
        await self.click(board, (spot.x - board.scroll_offset.x, spot.y - board.scroll_offset.y))


@asynccontextmanager
async def sitting(first, size=(80, 24)):
    async with Lanista(first, pace=0).run_test(size=size) as pilot:
        person = Person(pilot)
        await person.settle()
        yield person


def at_table(match, names=("human", "normal"), size=(80, 24), **more):
    return sitting(lambda: MatchScreen(Session(match, names, **more), welcomes=False), size)


def until(game, is_wanted, seed=3):
    """The first decision of seat 0, in a match of greedy's, at which an action is wanted."""
    game = lanista.load(game) if isinstance(game, str) else game
    match, greedy = game.new_match(seed), lanista.make_agent("greedy")
    while not (match.seat == 0 and any(map(is_wanted, match.legal_actions()))):
        match.play(greedy(match.view(match.seat), match.legal_actions()))
    return match
