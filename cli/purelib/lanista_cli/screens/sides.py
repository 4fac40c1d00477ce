"""How each side stands, in as much detail as there is room for."""

from rich.cells import set_cell_size
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from lanista_cli.screens.canvas import Scene, colour_of, ink
from lanista_cli.screens.grid import label_of


class Sides(VerticalScroll, can_focus=False):
    scene: Scene | None = None

    def compose(self) -> ComposeResult:
        yield Static()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.paint())

    def on_resize(self) -> None:
        self.paint()

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.paint()

    def paint(self) -> None:
        if not (scene := self.scene):
            return
        tokens = [] if scene["board"]["kind"] == "rows" else scene["tokens"]
        width, is_dark = self.size.width - 1, self.app.current_theme.dark
        is_roomy = self.app.size.height // 2 > len(tokens) + 2 * len(scene["sides"]) and width > 36
        lines = Table.grid(expand=True)
        for seat, side in enumerate(scene["sides"]):
            title = Text.assemble((side["title"], ink(is_dark, side["colour"], bold=True)))
            # Rows of cards have the first line above them.
            facts = "; ".join(side["lines"][scene["board"]["kind"] == "rows" :])
            heading = Text.assemble(title, f": {facts}" * bool(facts))
            heading.no_wrap, heading.overflow = bool(tokens) and not is_roomy, "ellipsis"
            lines.add_row(heading)
            own = [it for it in tokens if it["seat"] == seat]
            pieces = [_piece(scene, it, is_dark, is_roomy) for it in own]
            across = 1 if is_roomy else max(width // 10, 1)
            for first in range(0, len(pieces), across):
                lines.add_row(
                    Text(" ", no_wrap=True, overflow="ellipsis").join(
                        pieces[first : first + across]
                    )
                )
        for panel in scene["panels"]:
            if panel["seat"] is None and not panel["reference"]:
                words = f"{panel['title']}: {'; '.join(panel['lines'])}"
                lines.add_row(Text(words, no_wrap=not is_roomy, overflow="ellipsis"))
        self.query_one(Static).update(lines)


def _piece(scene: Scene, token: Scene, is_dark: bool, is_roomy: bool) -> Text:
    (left, most), style = token["health"], ink(is_dark, colour_of(scene, token))
    if not is_roomy:
        return Text.assemble(
            (token["label"], style), set_cell_size(f" {left}/{most}", 9 - len(token["label"]))
        )
    full = -(-5 * max(left, 0) // max(most, 1))
    return Text.assemble(
        (set_cell_size(label_of(token), 5), style),
        ("█" * full + "░" * (5 - full), style),
        f" {f'{left}/{most}':>5} {token['name']}",
        (" " + "; ".join(token["notes"][1:] + token["notes"][:1]), ink(is_dark, "faint")),
    )
