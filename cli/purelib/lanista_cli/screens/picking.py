"""Picking an action, from the list, the board or the keyboard, and asking about it."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import OptionList, Static

import lanista
from lanista_cli.screens.app import Lanista
from lanista_cli.screens.board import Board
from lanista_cli.screens.canvas import point_name
from lanista_cli.screens.chooser import Answer, Chooser
from lanista_cli.screens.dialogs import PageDialog
from lanista_cli.screens.lane import Lane
from lanista_cli.screens.sides import Sides
from lanista_cli.screens.table import Log, Table
from lanista_cli.table import words
from lanista_cli.table.questions import Desk, Page

COMMANDS = "hint why odds card cards rule rules gap help log undo save theme zoom quit"
_CLOSING = ("end", "end-turn", "finish", "pass", "skip", "stay")
KEYS = """\
Pick from the list with ↑ ↓ and Enter, or click. Typing narrows it, or gives any action in full.

On the board, • marks what can be picked, and whoever is acting is underlined. Click a place or \
unit to select it, and again to pick it. One that cannot be picked says why. Tab takes the arrow \
keys to the board and back, and Esc starts over.

F9 or `theme` changes between light and dark. You can also type:"""


class PickingScreen(Screen[None]):
    AUTO_FOCUS = "Input"
    CAN_UNDO: ClassVar[bool] = False
    app: Lanista
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "type('help')", "Help"),
        Binding("f2", "type('cards')", "Cards"),
        Binding("f3", "type('hint')", "Hint"),
        Binding("f4", "why", "Why not?"),
        Binding("f5,ctrl+z", "type('undo')", "Undo"),
        Binding("f6", "begin('rule ')", "Rule"),
        Binding("f7", "zoom", "Zoom"),
        Binding("ctrl+q", "app.quit", "Quit", priority=True),
        Binding("escape", "begin('')", show=False),
    ]

    def __init__(self, commands: Sequence[str]) -> None:
        super().__init__()
        self.heading = Static(id="heading", markup=False)
        self.table, self.chooser, self.sides = (
            Table(),
            Chooser([*COMMANDS.split(), *commands]),
            Sides(),
        )
        self.view: lanista.View | None = None
        self._refused = ""
        """What was last refused at this decision."""
        self._actions: list[lanista.Action] = []
        self.odds_lane, self.desk_lane = Lane(self), Lane(self)

    def on_mount(self) -> None:
        self.chooser.delay = self.app.pace

    def desk(self) -> Desk:
        raise NotImplementedError

    def obey(self, line: str) -> None:
        """Does what a line says, if it is no question for the desk. It may raise `LanistaError`."""
        raise NotImplementedError

    def lay_out(self, view: lanista.View, actions: Sequence[lanista.Action]) -> list[Answer]:
        """Shows a view, and returns the answers to offer: attacks first, and plain places last."""
        self.view = self.table.view = view
        self._refused = ""
        self._actions, scene, attacks = list(actions), view.scene(), words.attacks(actions)
        leading = [it for it in attacks if not words.is_friendly(it, view)]
        ordered = sorted(
            actions, key=lambda it: (it not in leading, it.at is not None, it.verb in _CLOSING)
        )
        answers = {
            it: Answer(str(it), words.caption(it, view), "", _aims(it), it.card) for it in ordered
        }
        offered = frozenset(answer.aims[0] for answer in answers.values() if answer.aims)
        self.table.board.cursor = None
        self.table.board.show(
            scene, offered=offered, acting=view.acting and view.acting.id, seat=view.seat
        )
        self.table.say("")
        self.sides.show(scene)
        self._reckon(view, [(it, answers[it]) for it in attacks])
        self.refresh_bindings()
        return list(answers.values())

    def _reckon(self, view: lanista.View, rest: list[tuple[lanista.Action, Answer]]) -> None:
        """The odds of one attack after another."""
        if not rest:
            self.odds_lane.drop()
            return
        action, answer = rest[0]

        def then(odds: str) -> None:
            self.chooser.annotate(answer, odds)
            self._reckon(view, rest[1:])

        self.odds_lane.run(lambda: words.short_odds(view, action), then)

    def on_chooser_pointed(self, event: Chooser.Pointed) -> None:
        if not self.view or event.answer not in self.chooser.answers or self.table.board.has_focus:
            return
        board = self.table.board
        board.point_at(event.answer.aims)
        about = self.table.about(board.cursor) if board.cursor else ""
        is_card = event.answer.card and (
            not board.cursor or event.answer.card in board.cursor.names
        )
        self.table.say(self._card_text(event.answer.card or "") if is_card else about)

    def on_board_pointed(self, event: Board.Pointed) -> None:
        if self.view and event.spot.names[0] in self.view.hand:
            self.table.say(self._card_text(event.spot.names[0]))

    def _card_text(self, card_id: str) -> str:
        assert self.view
        try:
            card = self.view.card(card_id)
        except lanista.LanistaError:
            return ""
        panels = [it for it in self.view.scene()["panels"] if it["reference"]]
        lines = [*self.view.prompt.split("\n"), *(line for it in panels for line in it["lines"])]
        lines += [f"{it['title']}: {'; '.join(it['lines'])}" for it in panels]
        own = (it for it in lines if it.startswith((f"{card.name}:", f"{card.name} (")))
        return next(own, f"{card.name}: {'; '.join(card.abilities)}")

    def on_board_picked(self, event: Board.Picked) -> None:
        if not (self.view and self._actions):
            return
        names = event.spot.names
        self.table.say(self.table.about(event.spot))
        found = [it for it in self.chooser.answers if it.aims and it.aims[0] in names]
        found = found or [it for it in self.chooser.answers if names[0] in it.aims]
        free = next((it.verb for it in self._actions if it.at and not it.cell), None)
        if not found and free and "," in names[0] and not self.view.why_not(f"{free} {names[0]}"):
            found = [Answer(f"{free} {names[0]}", f"{free} {names[0]}", aims=names)]
        if not found:
            with self.prevent(OptionList.OptionHighlighted):
                self.chooser.widen()
            if refusals := self.view.why_not(names[0]):
                self._forbid(names[0], refusals[0])
        elif len(found) == 1 and event.is_sure:
            self.action_type(found[0].text)
        else:
            self.chooser.narrow(found)
            self.chooser.input.focus()
            if len(found) > 1:
                self.say(f"Now pick from the list, or press Esc. {self.table.about(event.spot)}")

    def say(self, words: str) -> None:
        self.table.say(words)

    def _forbid(self, what: str, refusal: lanista.IllegalAction) -> None:
        self._refused = what if refusal.rule else ""
        self.say(f"No: {refusal}. {'F4 has the rule' if refusal.rule else 'Pick from the list'}.")

    def on_key(self, event: events.Key) -> None:
        """Typing goes to the line, wherever the focus was."""
        if event.is_printable and event.key != "space" and not self.chooser.input.has_focus:
            self.action_begin(event.character or "")

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        if event.answers is self.chooser.answers:
            self.action_type(event.line)

    def on_log_cited(self, event: Log.Cited) -> None:
        self.action_type(f"rule {event.rule}")

    def action_type(self, line: str) -> None:
        own: dict[str, Callable[[], object]] = {
            "theme": self.app.action_toggle_dark,
            "zoom": self.action_zoom,
            "quit": self.app.exit,
            "why": self.action_why,
        }
        try:
            if line.lower() in own:
                own[line.lower()]()
            elif answer := self.desk().question(line):
                self.say("Thinking…")
                self.desk_lane.run(answer, self.show_page, self.refuse)
            else:
                self.desk_lane.drop()
                self.obey(line)
        except lanista.IllegalAction as refusal:
            # The line comes back selected, to be mended or typed over.
            with self.prevent(OptionList.OptionHighlighted):
                self.action_begin(line)
                self.chooser.on_input_changed()
            self.chooser.input.select_all()
            self._forbid(line, refusal)
        except lanista.LanistaError as refusal:
            self.refuse(refusal)

    def show_page(self, page: Page) -> None:
        self.say("")
        self.app.push_screen(PageDialog(page))

    def refuse(self, error: Exception) -> None:
        if not isinstance(error, lanista.LanistaError | OSError):
            raise error
        cited = self.desk().cited(error) if isinstance(error, lanista.LanistaError) else []
        self.show_page(
            Page("No", [*f"{str(error)[:1].upper()}{str(error)[1:]}".split("\n"), *cited])
        )

    def action_begin(self, start: str) -> None:
        self.chooser.widen()
        self.chooser.input.insert_text_at_cursor(start)
        self.chooser.input.focus()

    def action_why(self) -> None:
        """About what was last refused, or what the cursor is on if that cannot be picked."""
        cursor, offered = self.table.board.cursor, self.table.board.terms.offered
        if refused := self._refused:
            self.action_begin("")
            self.action_type(f"why {refused}")
            self._refused = ""
        elif cursor and offered.isdisjoint(cursor.names):
            self.action_type(f"why {cursor.names[0]}")
        else:
            self.action_begin("why ")
            self.table.say("Type an action, or a place, unit or card, and press Enter.")

    def action_zoom(self) -> None:
        self.table.board.zoom()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if parameters == ("undo",):
            return self.CAN_UNDO
        if action == "zoom":
            return self.table.board.can_zoom
        return bool(self.view) or not (action == "why" or parameters in (("cards",), ("hint",)))


def _aims(action: lanista.Action) -> tuple[str, ...]:
    """What it picks, and then what else it has to do with."""
    said = str(action).split()
    place = action.cell or (action.at and point_name(*action.at))
    named = (it for it in (action.target, action.unit, action.card) if it in said)
    return tuple(it for it in (place, *named) if it)
