"""Who goes on an attempt, and where each stands."""

from __future__ import annotations

from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.state import CELLS, Hero, Member


def available(play: Play, kind: str) -> list[tuple[Member, Hero]]:
    """`run.who-may-go`, `cup.numbers`. A sidequest is the team's own affair."""
    teams = play.state.teams[: 1 if kind == "sidequest" else None]
    heroes = (
        (Member(at, hero.name), hero) for at, team in enumerate(teams) for hero in team.heroes
    )
    return [
        (it, hero) for it, hero in heroes if not hero.jobs and not (kind == "cup" and hero.hurt.ko)
    ]


def most_heroes(play: Play, kind: str, tier: int) -> int:
    """`run.party-size`, `coop.party`"""
    return max(play.tables.tiers[tier].size, 0 if kind == "sidequest" else len(play.players()))


def _can_complete(play: Play, kind: str, tier: int, chosen: list[Hero], others: list[Hero]) -> bool:
    """Whether some of the others can make these a party with every player and a fit hero in it."""
    room = most_heroes(play, kind, tier) - len(chosen)
    absent = (
        set() if kind == "sidequest" else set(play.players()) - {hero.player for hero in chosen}
    )
    if (
        len(absent) > room
        or not absent <= {hero.player for hero in others}
        or (kind == "cup" and len(others) < room)
    ):
        return False
    fit = (hero for hero in others if not hero.hurt.is_defeated)
    return any(not hero.hurt.is_defeated for hero in chosen) or any(
        it.player in absent or len(absent) < room for it in fit
    )


def can_field(play: Play, kind: str, tier: int) -> bool:
    return _can_complete(play, kind, tier, [], [hero for _, hero in available(play, kind)])


@step
def choose_party(play: Play) -> Ask:
    attempt = play.attempt
    kind, tier, chosen = attempt.kind, attempt.tier, [hero for _, _, hero in play.party()]
    others = [
        (it, hero) for it, hero in available(play, kind) if all(hero is not one for one in chosen)
    ]
    most = most_heroes(play, kind, tier)
    ask = play.shared(
        "party",
        f"Who goes? The party has {len(chosen)} of "
        f"{'exactly' if kind == 'cup' else 'up to'} {most}.",
    )
    for member, hero in others if len(chosen) < most else ():
        if _can_complete(
            play, kind, tier, [*chosen, hero], [it for _, it in others if it is not hero]
        ):
            ask.add(
                f"add {play.label(member)}", join_party(member.team, member.hero), choose_party()
            )
    if _can_complete(play, kind, tier, chosen, []):
        ask.add("done", *map(choose_cell, range(len(chosen))))
    return ask


@step
def join_party(play: Play, team: int, name: str) -> None:
    play.attempt.party.append(Member(team, name))


@step
def choose_cell(play: Play, place: int) -> Ask:
    """`run.formation`"""
    party = play.attempt.party
    ask = Ask("cell", f"Where does {party[place].hero} stand?", play.hero(party[place]).player)
    for cell in (cell for cell in CELLS if all(it.cell != cell for it in party)):
        ask.add(f"place {play.label(party[place])} {cell}", take_cell(place, cell))
    return ask


@step
def take_cell(play: Play, place: int, cell: str) -> None:
    play.attempt.party[place].cell = cell
