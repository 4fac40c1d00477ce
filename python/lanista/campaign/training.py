"""Training, and the choices that finish it."""

from __future__ import annotations

from lanista.campaign import heroes
from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.spellwork import attune_now
from lanista.campaign.state import LEVELS, MASTER, Claim, Hero, Job, Pending, Team


def add_training(play: Play, ask: Ask, hero: Hero, again: Pending) -> None:
    """`train.sources`, `leech.level`, `option.any-leech`"""
    team, later = play.team, heroes.projected(hero)
    sources = [(name, MASTER, -1) for cup in team.cups for name in play.tables.cups[cup].classes]
    for at, claim in sorted(enumerate(team.claims), key=lambda it: it[1].cards):
        if claim.hero == hero.name or (claim.hero and team.settings["option.any-leech"]):
            sources.append((claim.mastery, claim.cards, at))
    for name, most, claim_at in sources:
        for level in range(later.level(name) + 1, most + 1):
            if heroes.fits_cap(play, team, later.classes | {name: level}):
                time = sum(play.tables.training_time[later.level(name) : level])
                ask.add(
                    f"train {hero.name} {name} {LEVELS[level]}",
                    train(hero.name, name, level, time, claim_at),
                    again,
                    note=f"{time}T",
                )


@step
def train(play: Play, name: str, mastery: str, level: int, time: int, claim: int) -> None:
    """What is left of the claim is good only for the library."""
    play.team.hero(name).jobs.append(Job("train", time, mastery, level))
    if claim >= 0:
        play.team.claims[claim] = Claim("", mastery, play.team.claims[claim].cards - level)


def finish_training(play: Play, team: int, hero: Hero, job: Job) -> None:
    is_new = not hero.level(job.what)
    hero.classes[job.what] = job.level
    play.tell(f"{hero.name} is trained: {job.what} {LEVELS[job.level]}.", "train.update")
    arguments = team, hero.name, job.what
    play.then(
        *[choose_school(*arguments)] * is_new,
        choose_tree(*arguments),
        *[first_pick(*arguments)] * is_new,
    )


@step
def choose_school(play: Play, team: int, name: str, mastery: str) -> Ask | None:
    """`library.first-pick`"""
    ask = Ask(
        "school",
        f"What is {name}'s {mastery} training for?",
        play.state.teams[team].hero(name).player,
    )
    weapons = [
        it
        for it, card in play.cards["weapon"].items()
        if card.get("source") == "printed" and "burst" in card
    ]
    weapons = list(dict.fromkeys([*play.tables.starting_weapons, *weapons]))
    for school in play.tables.schools.get(
        mastery, weapons if "weapons" in play.content.mastery(mastery) else ()
    ):
        ask.add(f"school {name} {mastery} {school}", enrol(team, name, mastery, school))
    return ask if ask.answers else None


@step
def enrol(play: Play, team: int, name: str, mastery: str, school: str) -> None:
    play.state.teams[team].hero(name).schools[mastery] = school


@step
def choose_tree(play: Play, team: int, name: str, mastery: str) -> Ask | None:
    """`equip.spell-trees`"""
    hero, card = play.state.teams[team].hero(name), play.content.mastery(mastery)
    own = hero.trees.get(mastery, [])
    ask = Ask("tree", f"Which tree of spells does {name} take as a {mastery}?", hero.player)
    for tree, fields in (
        play.cards["tree"].items()
        if len(own) < card.get("trees", [0] * MASTER)[hero.level(mastery) - 1]
        else ()
    ):
        if fields["family"] == card.get("family") and tree not in own:
            ask.add(
                f"tree {name} {mastery} {tree}",
                take_tree(team, name, mastery, tree),
                choose_tree(team, name, mastery),
            )
    return ask if ask.answers else None


@step
def take_tree(play: Play, team: int, name: str, mastery: str, tree: str) -> None:
    play.state.teams[team].hero(name).trees.setdefault(mastery, []).append(tree)


@step
def first_pick(play: Play, team: int, name: str, mastery: str) -> Ask:
    """One spell of 1 focus, or one first jutsu, with no discovery (`library.first-pick`)."""
    hero = play.state.teams[team].hero(name)
    spells = (
        it
        for it, card in play.cards["spell"].items()
        if card["cost"] == 1 and mastery in heroes.permitting(play, hero, it)
    )
    jutsu = (
        it for it, card in play.cards["special"].items() if card.get("needs") == f"{mastery}(N)"
    )
    ask = Ask("first-pick", f"What does {name} attune first, as a {mastery}?", hero.player)
    for card in (*spells, *jutsu):
        if card not in hero.attuned and heroes.can_hold(play, hero, [*hero.attuned, card]):
            ask.add(f"attune {name} {card}", attune_now(team, name, card))
    return ask.add("skip", personal=bool(ask.answers))


def school_changes(play: Play, team: Team, hero: Hero) -> list[str]:
    """The library's other schools for its classes, each as `CLASS:SCHOOL`."""
    known = {it.card for it in team.library}
    schools = (
        (name, school) for name in hero.classes for school in play.tables.schools.get(name, ())
    )
    return [
        f"{name}:{school}"
        for name, school in schools
        if school in known and hero.schools.get(name) != school
    ]
