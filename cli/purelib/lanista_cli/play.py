import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import lanista
from lanista_cli import flags, rules
from lanista_cli.output import complain, read_line, say, say_numbered

HUMAN = "human"
_HELP = """Type an action, or its number. Or type:
  board      the board and the actions again
  cards      what the cards do
  gap A B    how far apart two pieces or places are
  rule ID    the text of a rule that a refusal names
  quit       stop here"""


def play(
    game: flags.GameId,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help=f"One a seat: human, {flags.AGENTS}. [default: human,greedy]",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="For the dice. [default: random]")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the match here as it goes.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Carry on with a saved match, in its file.")
    ] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Play in lines of text.")] = False,
    content: flags.Content = None,
    replace: flags.Replace = False,
    setup: flags.Setup = None,
    options: flags.Options = None,
    changes: flags.Changes = None,
    position: flags.Position = None,
) -> None:
    """Play a match against an agent or a friend."""
    names = flags.names(agents) if agents else []
    if resume:
        if content or replace or setup or options or changes or position or seed is not None:
            raise lanista.LanistaError(
                "a resumed match keeps its own seed, cards, setup and options"
            )
        saved = lanista.load_replay(resume)
        if saved.game != game:
            raise lanista.LanistaError(f"{resume} is a match of {saved.game}, not {game}")
        match, names = saved.resume(), names or _safe_to_reuse(saved.agents)
    else:
        match = flags.load(game, content, replace, setup, options, changes, position).new_match(
            seed
        )
    _Table(match, _seated(match.game, names), save or resume).run()


def _safe_to_reuse(names: Sequence[str]) -> list[str]:
    """Opening a file never runs code that the file names."""
    if scripts := [name for name in names if ":" in name and ".py" in name]:
        raise lanista.LanistaError(f"this match was played by {scripts[0]}; say --agents again")
    return list(names)


def _seated(game: lanista.Game, names: list[str]) -> list[str]:
    seats = len(game.seats)
    if not names:
        return [HUMAN] + ["greedy"] * (seats - 1)
    if len(names) == seats:
        return names
    if len(names) in (1, len(set(game.teams))):
        return [names[team % len(names)] for team in game.teams]
    raise lanista.LanistaError(f"--agents: this match has {seats} seats, not {len(names)}")


def _caption(action: lanista.Action) -> str:
    """The points in an action with a note are exact, and too long to read, so they are rounded."""
    if not action.note:
        return str(action)
    text = re.sub(r"-?\d+\.\d+", lambda it: f"{round(float(it[0]), 1) + 0:g}", str(action))
    return f"{text} ({action.note})"


class _Table:
    def __init__(self, match: lanista.Match, names: list[str], file: Path | None) -> None:
        self.match, self.names, self.file = match, names, file
        self.agents = [None if it == HUMAN else lanista.make_agent(it, match.seed) for it in names]
        self.humans = [seat for seat, name in enumerate(names) if name == HUMAN]
        # How many lines of its log each reader has had, and the last board drawn.
        self.told: dict[int | None, int] = {}
        self.board = ""

    def run(self) -> None:
        match = self.match
        self.save()
        players = zip(match.game.seats, self.names, strict=True)
        say(f"{match.game.title}: " + ", ".join(f"{seat} is {name}" for seat, name in players))
        if self.humans:
            say(_HELP)
        try:
            while (seat := match.seat) is not None:
                if agent := self.agents[seat]:
                    self.let_agent_play(agent, seat)
                elif not self.let_human_play(seat):
                    break
        finally:
            self.save()
            if self.file and not match.over:
                complain(f"Saved. Carry on with: lanista play {match.game.id} --resume {self.file}")
        if match.over:
            self.tell(self.humans[0] if len(self.humans) == 1 else None)
            view = match.view(self.humans[0] if self.humans else 0)
            say(f"\n{view}\n\n{view.prompt} (Seed {match.seed}.)")

    def save(self) -> None:
        if self.file:
            self.match.save(self.file, agents=self.names)

    def tell(self, seat: int | None) -> None:
        """Prints what is new in the log. People at one terminal have read each other's lines."""
        log = self.match.log(seat)
        for event in log[self.told.get(seat, 0) :]:
            say(f"  {event}")
        others = (*self.humans, None) if len(self.humans) > 1 else ()
        self.told = {reader: len(self.match.log(reader)) for reader in others} | {seat: len(log)}

    def let_agent_play(self, agent: lanista.Agent, seat: int) -> None:
        try:
            self.match.play(agent(self.match.view(seat), self.match.legal_actions()))
        except (Exception, SystemExit) as cause:
            why = f"{type(cause).__name__}: {cause}"
            where = f"in the match of seed {self.match.seed}"
            self.file = self.file or Path(tempfile.mkdtemp(prefix="lanista-")) / "failed.jsonl"
            raise lanista.AgentError(f"agent {self.names[seat]} failed {where}: {why}") from cause

    def let_human_play(self, seat: int) -> bool:
        """False if the player stops."""
        self.save()
        self.tell(seat)
        view, actions = self.match.view(seat), self.match.legal_actions()
        self.show(view, actions)
        numbered = {str(number): str(action) for number, action in enumerate(actions, 1)}
        while (line := read_line(f"{self.match.game.seats[seat]}> ")) != "quit":
            try:
                if line in ("", "help", "?"):
                    say(_HELP)
                elif line == "board":
                    self.board = ""
                    self.show(view, actions)
                elif line == "cards":
                    say(view.cards())
                elif line.startswith("gap ") and len(words := line.split()) == 3:
                    say(f"{view.distance(*words[1:]):g}")
                elif line.startswith("rule "):
                    rules.show(lanista.rules(self.match.game.id, line.split()[1]))
                elif line.isdigit() and line not in numbered:
                    say(f"The actions are numbered from 1 to {len(actions)}.")
                else:
                    self.match.play(numbered.get(line, line))
                    return True
            except lanista.LanistaError as refusal:
                say(f"No: {refusal}")
        return False

    def show(self, view: lanista.View, actions: Sequence[lanista.Action]) -> None:
        if str(view) != self.board:
            self.board = str(view)
            say(f"\n{self.board}")
        say(f"\n{view.prompt}")
        say_numbered([_caption(action) for action in actions])
