"""A sitting of the campaign, in lines of text."""

import lanista
from lanista.campaign import Campaign
from lanista_cli.output import complain, read_line, say, say_numbered, say_page, wrapped
from lanista_cli.play_lines import captions
from lanista_cli.table import gauntlet

_HELP = f"Type a choice, or its number. Or type:\n{gauntlet.HELP}"


class Sitting:
    def __init__(self, team: Campaign) -> None:
        self.team, self.board = team, ""
        self.log: list[str] = []

    def run(self) -> None:
        say(_HELP)
        try:
            while self.decide():
                pass
        except KeyboardInterrupt:
            say()

    def show(self) -> None:
        team, decision = self.team, self.team.decision
        for event in team.news():
            self.log.append(wrapped(f"{event} [{event.rule}]", "  "))
            say(self.log[-1])
        if decision.battle and not self.board:
            say_page(f"\n{gauntlet.primer(team)}".split("\n"))
        if decision.battle and str(decision.battle) != self.board:
            self.board = str(decision.battle)
            say(f"\n{self.board}")
        say(f"\n{wrapped(decision.prompt, '')}")
        texts = [f"{it} ({it.note})" if it.note else str(it) for it in team.choices()]
        if view := decision.battle:
            actions = view.sample(0).legal_actions()
            texts[: len(actions)] = captions(view, actions)
        say_numbered(texts)

    def decide(self) -> bool:
        """False if the players stop."""
        self.show()
        team, before = self.team, self.team.decisions
        numbered = {str(number): str(it) for number, it in enumerate(team.choices(), 1)}
        while (
            team.decisions == before
            and (line := read_line(f"{team.decision.player}> ")).lower() != "quit"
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
        team, (word, _, rest) = self.team, line.partition(" ")
        line = line.lower()
        if line in ("", "help", "?"):
            say_page(f"{gauntlet.primer(team)}\n".split("\n") if line else ())
            say(_HELP)
        elif line == "log":
            say("\n".join(self.log))
        elif line == "show":
            say(str(team))
        elif answer := gauntlet.desk(team).question(f"{word} {numbered.get(rest, rest)}"):
            say_page(answer().lines)
        elif line == "policy":
            has_played = gauntlet.leave_to_policy(team)
            say(str(team) if has_played else "The campaign is won, or its time is up.")
        elif line.isdigit() and line not in numbered:
            say(f"The choices are numbered from 1 to {len(numbered)}.")
        else:
            team.play(numbered.get(line, line))

    def insist(self, error: lanista.SaveError) -> None:
        """The choice stands in memory, so nothing is lost if the disk can be cleared."""
        while True:
            complain(f"error: {error}")
            if (
                read_line("Make room and press Enter to save again, or type quit> ").lower()
                == "quit"
            ):
                raise error
            try:
                self.team.save()
            except lanista.SaveError as again:
                error = again
            else:
                return
