"""The board as a widget: it paints a scene, and has a cursor for the mouse and the arrow keys."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from lanista_cli.screens import grid, plane, rows
from lanista_cli.screens.canvas import Canvas, Scene, Spot, Terms

_PAINTERS = {"grid": grid.paint, "plane": plane.paint, "rows": rows.paint}


class Board(ScrollView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1, 0)", show=False),
        Binding("right", "step(1, 0)", show=False),
        Binding("up", "step(0, -1)", show=False),
        Binding("down", "step(0, 1)", show=False),
        Binding("enter,space", "pick", show=False),
    ]

    @dataclass
    class Pointed(Message):
        spot: Spot

    @dataclass
    class Picked(Message):
        spot: Spot
        is_sure: bool
        """A first click only selects."""

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.terms, self.canvas = Terms(0, 0), Canvas(0)
        self.cursor: Spot | None = None
        self._clicked: Spot | None = None

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.paint())

    def show(self, scene: Scene, **terms: Any) -> None:
        self.scene, self._clicked = scene, None
        self.paint(**terms)

    def paint(self, **terms: Any) -> None:
        self.terms = replace(self.terms, is_dark=self.app.current_theme.dark, **terms)
        if not (self.scene and self.terms.width > 9):
            return
        painter = _PAINTERS[self.scene["board"]["kind"]]
        self.canvas = painter(self.scene, self.terms)
        if self.canvas.height > self.terms.height:
            # The scroll bar takes a column.
            self.canvas = painter(self.scene, replace(self.terms, width=self.terms.width - 1))
        self.cursor = self.cursor and self.canvas.named(self.cursor.names)
        self.virtual_size = Size(self.canvas.width, self.canvas.height)
        self.styles.height = min(self.canvas.height, self.terms.height)
        if painter is rows.paint:
            # If they do not all fit, one's own cards and hand matter most.
            self.scroll_end(animate=False)
        self.refresh()

    def zoom(self, steps: int = 1) -> None:
        """On the cursor, or else on whoever is acting. The closest is followed by none."""
        if not self.can_zoom:
            return
        names = [*(self.cursor.names if self.cursor else ()), self.terms.acting or ""]
        centre = next(filter(None, map(self.place_of, names)), self.terms.centre)
        self.paint(zoom=(self.terms.zoom + steps) % plane.ZOOMS, centre=centre)

    @property
    def can_zoom(self) -> bool:
        return bool(self.scene and self.scene["board"]["kind"] == "plane")

    def place_of(self, name: str) -> plane.Point | None:
        """On a plane, in inches."""
        assert self.scene
        inch = self.scene["board"]["inch"]
        places = {it["id"]: (it["at"][0] / inch, it["at"][1] / inch) for it in self.scene["tokens"]}
        return places.get(name) or plane.point_in(name)

    def point_at(self, names: Iterable[str]) -> None:
        names = list(names)
        if self.terms.zoom and self.can_zoom and names and not self.canvas.named(names):
            self.paint(centre=next(filter(None, map(self.place_of, names)), self.terms.centre))
        self._move(self.canvas.named(names))

    def _move(self, spot: Spot | None) -> None:
        self.cursor = spot
        if spot and not self.window_region.contains(spot.x, spot.y):
            self.scroll_to_region(Region(spot.x, spot.y, 1, 1), animate=False)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        line = self.canvas.strip(y + top, self.cursor).apply_style(self.rich_style)
        return line.crop_extend(left, left + self.size.width, self.rich_style)

    def on_focus(self) -> None:
        self.action_step(0, 0)

    def action_step(self, right: int, down: int) -> None:
        start = self.cursor or self.canvas.named(
            [self.terms.acting or "", *sorted(self.terms.offered)]
        )
        if start := start or next(iter(self.canvas.spots.values()), None):
            self._move(spot := self.canvas.beside(start, right, down) if self.cursor else start)
            self.post_message(self.Pointed(spot))

    def action_pick(self) -> None:
        if self.cursor:
            self.post_message(self.Picked(self.cursor, is_sure=True))

    def _under(self, event: events.MouseEvent) -> Spot | None:
        return self.canvas.spots.get(
            (event.x + self.scroll_offset.x, event.y + self.scroll_offset.y)
        )

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (spot := self._under(event)) and spot != self.cursor:
            self._move(spot)
            self.post_message(self.Pointed(spot))

    def focus_on_click(self) -> bool:
        return False

    def on_click(self, event: events.Click) -> None:
        if spot := self._under(event):
            self._move(spot)
            self.post_message(self.Picked(spot, is_sure=spot == self._clicked))
            self._clicked = spot

    def on_mouse_scroll_up(self) -> None:
        if self.terms.zoom + 1 < plane.ZOOMS:
            self.zoom(1)

    def on_mouse_scroll_down(self) -> None:
        if self.terms.zoom:
            self.zoom(-1)
