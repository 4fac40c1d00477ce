"""Heroes who join a team: the first ones, a cup's, and a backup."""

from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.heroes import new_hero
from lanista.campaign.state import Hero, Team


def first_species(play: Play) -> str:
    return next(iter(play.tables.species))


def open_species(play: Play, team: Team, *leaving: Hero) -> list[str]:
    """Those that a newcomer may be, perhaps in others' place (`team.one-per-species`)."""
    staying = [
        next(
            (job.what for job in reversed(hero.jobs) if job.kind == "reset" and job.what),
            hero.species,
        )
        for hero in team.heroes
        if all(hero is not it for it in leaving)
    ]
    # option.backup-cost, coop.central-limit
    fitting = [it for it in play.tables.species if len({it, *staying}) <= 2 + len(team.cups)]
    if len(team.players) == 1:
        return [species for species in fitting if species not in staying]
    return fitting if first_species(play) in staying else [first_species(play)]


@step
def found_team(play: Play) -> None:
    """`team.start-heroes`, `coop.central`"""
    players = play.team.players
    others = players[1:] or players
    play.then(
        recruit(0, players[0], first_species(play)), *(choose_species(0, it) for it in others)
    )


@step
def choose_species(play: Play, team: int, player: str) -> Ask:
    ask = Ask("species", "Which species is the new hero?", player)
    for species in open_species(play, play.state.teams[team]):
        ask.add(f"species {species}", recruit(team, player, species))
    return ask


@step
def recruit(play: Play, team: int, player: str, species: str) -> None:
    own = play.state.teams[team]
    hero = new_hero(own, species, player)
    if len(own.heroes) == 2:
        own.first_species = species
    play.tell(
        f"{hero.name} joins {own.name}.", "team.new-hero" if own.time else "team.start-heroes"
    )
    play.then(choose_weapon(team, hero.name))


@step
def choose_weapon(play: Play, team: int, name: str) -> Ask:
    ask = Ask(
        "weapon", f"Which weapon does {name} start with?", play.state.teams[team].hero(name).player
    )
    for weapon in play.tables.starting_weapons:
        ask.add(f"weapon {name} {weapon}", arm(team, name, weapon))
    return ask


@step
def arm(play: Play, team: int, name: str, weapon: str) -> None:
    own = play.state.teams[team]
    own.loose += own.hero(name).hands
    own.hero(name).hands = [own.spoil("weapon", weapon)]


def retire(team: Team, hero: Hero) -> None:
    """Its gear comes loose, and its claims are only good for the library."""
    team.heroes.remove(hero)
    team.loose += [*hero.gear, *(job.item for job in hero.jobs if job.item)]
    for claim in team.claims:
        claim.hero = "" if claim.hero == hero.name else claim.hero
    team.mvp = "" if team.mvp == hero.name else team.mvp
    notes = team.downtime
    notes.carers, notes.patients = (
        [it for it in names if it != hero.name] for names in (notes.carers, notes.patients)
    )
    notes.tended = [it for it in notes.tended if hero.name not in (it[0], it[2])]


@step
def repick(play: Play) -> None:
    """`team.re-pick-scope`"""
    team = play.team
    team.may_repick = False
    for place in (
        team.loose,
        team.vault,
        *(it for hero in team.heroes for it in (hero.hands, hero.items)),
    ):
        place[:] = [it for it in place if it.tier or it.kind != "weapon"]
    in_order = sorted(team.heroes, key=lambda hero: hero.species != first_species(play))
    first, *others = (hero.name for hero in in_order)
    play.then(choose_weapon(0, first), *(repick_species(*others[at:]) for at in range(len(others))))


@step
def repick_species(play: Play, name: str, *later: str) -> Ask:
    """In a central team, the heroes who pick `later` must fit in with those before them."""
    team, hero = play.team, play.team.hero(name)
    is_central = len(team.players) > 1
    allowed = open_species(play, team, hero, *map(team.hero, later if is_central else ()))
    ask = Ask("species", f"Which species takes the place of {name}?", hero.player)
    if hero.species in allowed or not is_central:
        ask.add(f"species {hero.species}", choose_weapon(0, name), note="stays as it is")
    for species in allowed:
        ask.add(f"species {species}", replace(name, species))
    return ask


@step
def replace(play: Play, name: str, species: str) -> None:
    hero = play.team.hero(name)
    retire(play.team, hero)
    play.then(recruit(0, hero.player, species))


@step
def choose_backup(play: Play) -> Ask:
    """`option.backup-hero`"""
    ask = play.shared("species", "Which species is the backup hero?")
    for hero in play.team.heroes:
        ask.add(f"species {hero.species}", recruit(0, hero.player, hero.species))
    return ask
