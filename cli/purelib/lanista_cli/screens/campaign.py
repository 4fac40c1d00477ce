"""The campaign's screen: its pages, and the board of a battle that is fought by hand."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import ContentSwitcher, Footer, Static, Tab, Tabs

import lanista
from lanista.campaign import Campaign
from lanista_cli.screens import sheets
from lanista_cli.screens.chooser import Answer, Chooser
from lanista_cli.screens.dialogs import indented
from lanista_cli.screens.lane import Lane
from lanista_cli.screens.picking import KEYS, PickingScreen
from lanista_cli.screens.table import Log
from lanista_cli.table import gauntlet
from lanista_cli.table.questions import Desk, Page

_MEANINGS = {
    "auto": "let an agent fight it",
    "by": "F1 then tells how to fight",
    "storage": "keep loot in a vault",
    "loadout": "equip this hero",
    "jobs": "heal, train or craft",
    "run": "fight for tokens and a place in the cup",
}
"""By the first word of a choice that has no note."""


class CampaignScreen(PickingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f8", "next_page", "Page")]

    def __init__(self, team: Campaign) -> None:
        super().__init__(("show", "policy"))
        self.team, self.policy_lane, self.news = team, Lane(self), Log()
        self.tabs = Tabs(*(Tab(name.title(), id=name) for name in [*sheets.PAGES, "battle"]))
        self.page, self.tabs.can_focus = Static(), False
        self.card = Static(id="card")
        self._log: list[lanista.Event] = []
        self._record, self._desk = team.record(), gauntlet.desk(team)

    def compose(self) -> ComposeResult:
        self.table.id = "board"
        yield self.heading
        with Horizontal():
            with Vertical():
                yield self.tabs
                with ContentSwitcher(initial="pages"):
                    yield Vertical(VerticalScroll(self.card, self.page), self.news, id="pages")
                    yield self.table
            yield Vertical(self.chooser, self.sides, id="aside")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.call_after_refresh(self.go_on)
        if self.team.decisions == 0:
            self.obey("help")

    def desk(self) -> Desk:
        return self._desk

    def go_on(self) -> None:
        team, decision, news = self.team, self.team.decision, self.team.news()
        record, self._desk = team.record(), gauntlet.desk(team)
        self._record, self._log = record, [*self._log[-100:], *news]
        standing = "the campaign is won" if record["won"] else f"tier {record['tier']}"
        self.heading.update(
            f"{record['name']}: {standing}, {record['time']}T, tokens {sheets.tokens(record)}"
        )
        answers = [
            Answer(it.text, it.text, it.note or _MEANINGS.get(it.words[0], ""))
            for it in team.choices()
        ]
        self.view = self.table.view = None
        self.odds_lane.drop()
        if view := decision.battle:
            actions = view.sample(0).legal_actions()
            answers = self.lay_out(view, actions) + answers[len(actions) :]
            self.heading.update(f"You are {view.player.name}. {view.scene()['title']}")
        self.sides.display = bool(view)
        self.tabs.show("battle") if view else self.tabs.hide("battle")
        self.tabs.active = "battle" if view else sheets.page_for(decision.kind)
        self.on_tabs_tab_activated()
        (self.table.events if view else self.news).show(self._log, len(news))
        who = f"{decision.player}: " * (len(record["players"]) > 1)
        can_run = decision.kind != "downtime" or any(it.text.startswith("run ") for it in answers)
        stuck = " Nobody can fight now: heal heroes under `jobs`, and then wait." * (not can_run)
        self.chooser.offer(who + decision.prompt + stuck, answers)
        self.refresh_bindings()

    def on_tabs_tab_activated(self) -> None:
        page = sheets.PAGES.get(self.tabs.active)
        self.query_one(ContentSwitcher).current = "pages" if page else "board"
        if page:
            self.page.update(indented(list(page(self._record))))

    def on_chooser_pointed(self, event: Chooser.Pointed) -> None:
        """Shows the card that a choice ends with, such as a weapon or a species."""
        last = event.answer.text.split()[-1]
        is_hero = any(last == hero["name"] for hero in self._record["heroes"])
        try:
            lines = (
                [] if is_hero or " " not in event.answer.text else list(self._desk.in_words(last))
            )
        except lanista.LanistaError:
            lines = []
        self.card.display = bool(lines)
        self.card.update(indented([it for it in lines if it]))

    def say(self, words: str) -> None:
        if self.tabs.active == "battle":
            super().say(words)
        elif words:
            self.card.display = True
            self.card.update(indented([words]))

    def action_next_page(self) -> None:
        self.tabs.action_next_tab()

    def obey(self, line: str) -> None:
        team, before = self.team, self.team.decisions
        if line.lower() in ("help", "?"):
            self.show_page(
                Page(
                    "The Arena Gauntlet",
                    f"{gauntlet.primer(team)}\n\n{KEYS}\n{gauntlet.HELP}".split("\n"),
                )
            )
        elif self.policy_lane.is_busy:
            raise lanista.LanistaError("the policy is still playing")
        elif line.lower() == "show":
            self.show_page(Page("The record sheet", str(team).split("\n")))
        elif line.lower() == "log":
            self.show_page(Page("The log", [event.text for event in self._log]))
        elif line.lower() == "undo":
            raise lanista.LanistaError("the campaign has no undo")
        elif line.lower() == "save":
            team.save()
            self.say("Saved.")
        elif line.lower() == "policy":
            self.chooser.offer("The sensible policy is playing…")
            self.policy_lane.run(
                lambda: gauntlet.leave_to_policy(team, lambda: not self.is_running),
                self._policy_played,
                self._failed,
            )
        else:
            try:
                team.play(line)
            except lanista.SaveError as error:
                if team.decisions == before:
                    raise
                self.show_page(
                    Page(
                        "Not saved", [str(error), "The choice stands. Make room, and type `save`."]
                    )
                )
            self.go_on()

    def _policy_played(self, has_played: bool) -> None:
        if not has_played:
            self.show_page(Page("The policy", ["The campaign is won, or its time is up."]))
        self.go_on()

    def _failed(self, error: Exception) -> None:
        self.go_on()
        self.refuse(error)
