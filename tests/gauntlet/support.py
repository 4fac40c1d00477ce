"""A campaign that a test can set up, give its dice, and tell how each battle ends."""

import lanista.campaign
from lanista.campaign import battle
from lanista.campaign.flow import STEPS, step

_UNHURT = {"status": "standing", "injuries": [], "broken": [], "dropped": []}
KO = {"status": "ko"}
DISABLED = {"injuries": ["leg loss 2"]}


if "scripted_battle" not in STEPS:

    @step
    def scripted_battle(play):
        fought, (winners, changes) = play.state.battle, play.script
        play.content.stage(fought.setup)
        position = {}
        for side in ("red", "blue"):
            for number, unit in enumerate(fought.setup[side], 1):
                kept = [it for it in unit.get("conditions", []) if it.split()[0] in _LASTING]
                before = _UNHURT | {"injuries": kept, "drained": unit.get("drained", 0)}
                position[f"{side}-{number}"] = before | changes.pop(f"{side}_{number}", {})
        assert not changes, "no such unit is in the battle"
        play.state.battle = None
        battle.conclude(play, fought, winners, position)


_LASTING = ("bleed", "arm", "leg", "destroy")


class Table:
    """A Human with an Axe and a Dverg with a Mace at their first downtime, or as picked."""

    def __init__(self, *picks, **arguments):
        self.campaign = lanista.campaign.new(**{"seed": 1} | arguments)
        self.play = self.campaign._play
        self.do(*picks or ["weapon human axe", "species dverg", "weapon dverg mace"])

    @property
    def team(self):
        return self.play.team

    @property
    def attempt(self):
        return self.play.attempt

    @property
    def kind(self):
        return self.campaign.decision.kind

    @property
    def choices(self):
        return [str(choice) for choice in self.campaign.choices()]

    @property
    def setup(self):
        """Of the battle that is about to be fought."""
        return self.play.state.battle.setup

    def do(self, *choices, dice=()):
        """Takes choices, after any change made to the state. All dice must be used."""
        self.play.forced = list(dice)
        self.play.settle()
        for choice in choices:
            self.campaign.play(choice)
        assert not self.play.forced, "these dice were never rolled"
        return self

    def fight(self, result="won", dice=(), **units):
        """Ends the battle so, with changes as `blue_1=KO` or `red_2={"injuries": ["bleed 2"]}`."""
        assert self.kind == "battle"
        self.play.script = {"won": [0], "lost": [1], "drawn": []}[result], units
        self.play.state.agenda[-1] = ("scripted_battle", ())
        return self.do(dice=dice)

    def until(self, *kinds, dice=()):
        """Takes the first choice, which spends nothing, until such a decision."""
        self.play.forced = list(dice)
        for _ in range(200):
            if self.kind in kinds:
                assert not self.play.forced, "these dice were never rolled"
                return self
            assert self.kind not in ("battle", "downtime"), f"stopped at {self.kind}"
            self.campaign.play(self.campaign.choices()[0])
        raise AssertionError(f"no {kinds} came")

    def start(self, attempt="run 1", dice=()):
        """Sends every hero that can go, and goes on to the first battle."""
        self.do(attempt)
        self.play.forced = list(dice)
        while self.kind in ("warning", "party"):
            adds = [it for it in self.choices if it.startswith("add")]
            self.campaign.play((adds or self.choices)[0])
        return self.until("battle", dice=self.play.forced)
