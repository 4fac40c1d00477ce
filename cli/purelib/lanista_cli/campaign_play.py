"""A sitting of the campaign, in lines of text."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING

import lanista
from lanista_cli import rules
from lanista_cli.output import complain, read_line, say, say_numbered, wrapped

if TYPE_CHECKING:
    from lanista.campaign import Campaign

_HELP = """Type a choice, or its number. Or type:
  show       the record sheet
  cards      in a battle, what the units can do
  rule ID    the text of a rule, or of a chapter such as `cup`
  policy     let the sensible policy play to the next downtime
  quit       stop here; all is saved"""


class Sitting:
    def __init__(self, team: Campaign) -> None:
        self.team, self.board = team, ""

    def run(self) -> None:
        say(_HELP)
        try:
            while self.decide():
                pass
        except KeyboardInterrupt:
            say()
        complain(f"Carry on with: lanista campaign play {shlex.quote(str(self.team.path))}")

    def show(self) -> None:
        team, decision = self.team, self.team.decision
        for event in team.news():
            say(wrapped(f"{event} [{event.rule}]", "  "))
        if decision.battle and str(decision.battle) != self.board:
            self.board = str(decision.battle)
            say(f"\n{self.board}")
        say(f"\n{wrapped(decision.prompt, '')}")
        say_numbered([f"{it} ({it.note})" if it.note else str(it) for it in team.choices()])

    def decide(self) -> bool:
        """False if the players stop."""
        self.show()
        team, before = self.team, self.team.decisions
        numbered = {str(number): str(it) for number, it in enumerate(team.choices(), 1)}
        while (
            team.decisions == before and (line := read_line(f"{team.decision.player}> ")) != "quit"
        ):
            try:
                self.obey(line, numbered)
            except lanista.SaveError as error:
                if team.decisions == before:
                    raise
                self.insist(error)
            except lanista.ContentError:
                raise
            except lanista.LanistaError as refusal:
                say(f"No: {refusal}")
        return team.decisions != before

    def obey(self, line: str, numbered: dict[str, str]) -> None:
        from lanista import campaign

        team, before = self.team, self.team.decisions
        if line in ("", "help", "?"):
            say(_HELP)
        elif line == "show":
            say(str(team))
        elif line == "cards" and (battle := team.decision.battle):
            say(battle.cards())
        elif line.startswith("rule "):
            rules.show(_look_up(line.split()[1], in_battle=bool(team.decision.battle)))
        elif line == "policy":
            policy, time = campaign.make_policy("sensible"), team.time
            team.run(policy, until=lambda: team.time > time and team.decision.kind == "downtime")
            say(str(team) if team.decisions > before else "The campaign is won, or its time is up.")
        elif line.isdigit() and line not in numbered:
            say(f"The choices are numbered from 1 to {len(numbered)}.")
        else:
            team.play(numbered.get(line, line))

    def insist(self, error: lanista.SaveError) -> None:
        """The choice stands in memory, so nothing is lost if the disk can be cleared."""
        while True:
            complain(f"error: {error}")
            if read_line("Make room and press Enter to save again, or type quit> ") == "quit":
                raise error
            try:
                self.team.save()
            except lanista.SaveError as again:
                error = again
            else:
                return


def _look_up(rule: str, in_battle: bool) -> list[lanista.Rule]:
    first, second = (
        ("radiant-tactics", "gauntlet") if in_battle else ("gauntlet", "radiant-tactics")
    )
    try:
        return lanista.rules(first, rule)
    except lanista.LanistaError as missing:
        try:
            return lanista.rules(second, rule)
        except lanista.LanistaError:
            raise missing from None
