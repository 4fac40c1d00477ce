"""All that a campaign is at one moment. A save holds exactly this, by names."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Argument: TypeAlias = bool | int | str
Pending: TypeAlias = tuple[str, tuple[Argument, ...]]
"""A step that has yet to be taken: its name, and its arguments."""

SpoilKind: TypeAlias = Literal["weapon", "armor", "offhand", "item", "spell", "technique", "recipe"]
DISCOVERIES = ("spell", "technique", "recipe")
LEVELS = "UNAM"
MASTER = 3
CELLS = tuple(
    f"{row}-{column}"
    for row in ("front", "middle", "back")
    for column in ("left", "centre", "right")
)


@dataclass(slots=True)
class Spoil:
    number: int
    """Its own, within its team."""
    kind: SpoilKind
    card: str
    tier: int = 0
    enchantment: str = ""
    """`masterwork`, `ougi`, or a rune such as `flame-slash`."""
    lost_armor: int = 0
    broken: bool = False

    @property
    def is_discovery(self) -> bool:
        return self.kind in DISCOVERIES

    def __str__(self) -> str:
        """One word, such as `axe+masterwork/2`, that differs wherever two spoils do."""
        name = f"recipe-{self.card}" if self.kind == "recipe" else self.card
        damage = "broken" if self.broken else f"lost-{self.lost_armor}" * bool(self.lost_armor)
        word = "+".join(filter(None, (name, self.enchantment, damage)))
        return f"{word}/{self.tier}" if self.tier else word


@dataclass(slots=True)
class Injuries:
    ko: bool = False
    bleed: int = 0
    arms: int = 0
    legs: int = 0
    lost_armor: int = 0
    """For a hero, only of its natural armor."""
    drained: int = 0
    """Toughness gained or lost until the end of the next battle."""
    broken: list[int] = field(default_factory=list)
    """For an enemy: places in its gear. A hero's own spoils say so."""
    dropped: int | None = None
    """The place in its gear of what a lost arm held."""

    @property
    def is_disabled(self) -> bool:
        return self.arms == 2 or self.legs == 2

    @property
    def is_defeated(self) -> bool:
        return self.ko or self.is_disabled


@dataclass(slots=True)
class Job:
    kind: Literal["ko", "stats", "minor", "care", "train", "reset", "attune", "craft", "away"]
    time: int
    what: str = ""
    """The class, the recipe, or for a reset the new species."""
    level: int = 0
    item: Spoil | None = None
    picks: list[str] = field(default_factory=list)
    """What is to be attuned."""


@dataclass(slots=True)
class Hero:
    name: str
    species: str
    player: str
    hands: list[Spoil] = field(default_factory=list)
    armor: Spoil | None = None
    items: list[Spoil] = field(default_factory=list)
    burst: bool = False
    classes: dict[str, int] = field(default_factory=dict)
    schools: dict[str, str] = field(default_factory=dict)
    """By class: its weapon, school or training."""
    trees: dict[str, list[str]] = field(default_factory=dict)
    attuned: list[str] = field(default_factory=list)
    locks: dict[str, str] = field(default_factory=dict)
    """By spell: `locked` or `infused`."""
    summons: int = 0
    lost_summons: int = 0
    hurt: Injuries = field(default_factory=Injuries)
    vigor: int = 0
    """Uses of Heroic Vigor that are not yet recovered."""
    jobs: list[Job] = field(default_factory=list)

    @property
    def gear(self) -> list[Spoil]:
        return [*self.hands, *([self.armor] if self.armor else []), *self.items]

    def level(self, mastery: str) -> int:
        return self.classes.get(mastery, 0)


@dataclass(slots=True)
class Claim:
    hero: str
    """Empty if only the library can have it."""
    mastery: str
    cards: int


@dataclass(slots=True)
class Downtime:
    """What holds for one downtime only."""

    carers: list[str] = field(default_factory=list)
    """Those who began it unlocked and not KO'd."""
    patients: list[str] = field(default_factory=list)
    """Those whose recovery was queued in it."""
    tended: list[tuple[str, str, str]] = field(default_factory=list)
    """Each carer, with its class and its patient."""
    seen: list[str] = field(default_factory=list)
    """What has been done that a policy may not do again (`campaign.bounded`)."""


@dataclass(slots=True)
class Team:
    name: str
    players: list[str]
    settings: dict[str, Argument]
    is_coop: bool = False
    """It has several players, or shared its last attempt."""
    heroes: list[Hero] = field(default_factory=list)
    first_species: str = ""
    """That of the hero who joined the Human."""
    spoils_made: int = 0
    loose: list[Spoil] = field(default_factory=list)
    vault: list[Spoil] = field(default_factory=list)
    library: list[Spoil] = field(default_factory=list)
    vault_slots: int = 0
    library_slots: int = 0
    claims: list[Claim] = field(default_factory=list)
    tokens: int = 0
    debts: dict[str, int] = field(default_factory=dict)
    time: int = 0
    qualified: list[int] = field(default_factory=list)
    """The tiers at which it has won three battles in one run."""
    cups: list[str] = field(default_factory=list)
    """Those that it has won."""
    sidequests: list[tuple[str, int]] = field(default_factory=list)
    """Each with the tier at which it was unlocked."""
    may_repick: bool | None = None
    """`None` until the first run is over."""
    has_backup: bool = False
    bullies: int = 1
    free_rerolls: int = 0
    has_karma: bool = False
    mvp: str = ""
    downtime: Downtime = field(default_factory=Downtime)
    tier_time: list[int] = field(default_factory=list)
    """The time cycles that it has spent with each tier as its highest."""
    cup_entries: dict[str, int] = field(default_factory=dict)

    def hero(self, name: str) -> Hero:
        return next(hero for hero in self.heroes if hero.name == name)

    def spoil(self, kind: SpoilKind, card: str, tier: int = 0, enchantment: str = "") -> Spoil:
        self.spoils_made += 1
        return Spoil(self.spoils_made, kind, card, tier, enchantment)

    def take(self, number: int) -> Spoil:
        """Takes a spoil from wherever it is."""
        for hero in self.heroes:
            if (worn := hero.armor) and worn.number == number:
                hero.armor = None
                return worn
            if any(it.number == number for it in hero.hands):
                hero.hurt.dropped = None
        carried = (place for hero in self.heroes for place in (hero.hands, hero.items))
        places = (self.loose, self.vault, self.library, *carried)
        place, spoil = next((it, one) for it in places for one in it if one.number == number)
        place.remove(spoil)
        return spoil


@dataclass(slots=True)
class Member:
    """A hero of the party."""

    team: int
    hero: str
    cell: str = ""
    has_left: bool = False
    potion: str = ""


@dataclass(slots=True)
class Foe:
    unit: dict[str, Any]
    """As a battle's setup has it, before any mastery card."""
    bonus_armor: int = 0
    hurt: Injuries = field(default_factory=Injuries)


@dataclass(slots=True)
class Squad:
    name: str = ""
    formation: str = ""
    foes: list[Foe] = field(default_factory=list)
    stacks: dict[str, int] = field(default_factory=dict)
    """Mastery cards by class, the oldest stack first."""
    song: str = ""


@dataclass(slots=True)
class Effect:
    event: str
    battles: int | None
    """`None` for the rest of the run."""


@dataclass(slots=True)
class Outcome:
    """Of the last battle."""

    won: bool = False
    wiped: bool = False
    """Whether the whole party is defeated, and the whole enemy."""
    routed: bool = False
    tokens: int = 0
    foes_defeated: int = 0
    heroes_defeated: int = 0
    """Of those who began it fit."""
    is_draw: bool = False


@dataclass(slots=True)
class Series:
    """How a cup stands."""

    won: int = 0
    lost: int = 0
    battles: int = 0
    """In this match, like the two after it."""
    lead: int = 0
    foe_exhaustion: int = 0
    antes: list[tuple[int, Spoil]] = field(default_factory=list)
    assists: int = 0


@dataclass(slots=True)
class Attempt:
    kind: Literal["run", "cup", "sidequest"]
    tier: int
    host: int = 0
    party: list[Member] = field(default_factory=list)
    enemy: Squad = field(default_factory=Squad)
    rivals: Squad | None = None
    """The enemy of an event's own battle."""
    outcome: Outcome = field(default_factory=Outcome)
    wins: int = 0
    tokens: int = 0
    exhaustion: int = 0
    treatments: list[tuple[int, str, int]] = field(default_factory=list)
    """Since the last battle: each carer's place in the party, its class, and its patient's."""
    effects: list[Effect] = field(default_factory=list)
    chant: str = ""
    extra_foes: int = 0
    bet: int = 0
    is_throwing: bool = False
    has_karma: bool = False
    mvp: str = ""
    """Each team's, as `0 human,1 dverg`."""
    turncoat: Member | None = None
    turncoat_hurt: Injuries = field(default_factory=Injuries)
    bouts: dict[str, list[int]] = field(default_factory=dict)
    """By player, the wins and units defeated when there can only be one."""
    victor: str = ""
    series: Series = field(default_factory=Series)

    @property
    def opponents(self) -> Squad:
        return self.rivals or self.enemy


@dataclass(slots=True)
class Battle:
    setup: dict[str, Any]
    number: int
    sides: list[list[int]]
    """For Red and for Blue, the places in the party of its first units."""
    lasts: bool = True
    """Whether its injuries do."""
    decisions: int = 0
    position: dict[str, Any] | None = None
    generator: str = ""
    """These two are filled in only to save a battle that is played by hand."""


@dataclass(slots=True)
class Visit:
    """A team of another save, in an attempt with this one (`save.shared-attempt`)."""

    attempt: str
    path: str
    decisions: int
    """How many that save had made when it joined."""
    is_marked: bool = False
    """Whether that save knows of it yet."""
    team: Team | None = None
    """Once the attempt is over, until its own save has it back."""


@dataclass(slots=True)
class State:
    seed: int
    teams: list[Team]
    """This save's own, then those that have joined it for an attempt."""
    rolls: int = 0
    battles: int = 0
    decisions: int = 0
    agenda: list[Pending] = field(default_factory=list)
    """The next step last."""
    attempt: Attempt | None = None
    battle: Battle | None = None
    visits: list[Visit] = field(default_factory=list)
    away: Visit | None = None
    """The attempt of another save that this team is in."""
    acquaintances: list[Team] = field(default_factory=list)
    """Copies of other teams, for sidequests."""
    log: list[tuple[str, str]] = field(default_factory=list)
    """What has happened since the last decision, each line with its rule."""
