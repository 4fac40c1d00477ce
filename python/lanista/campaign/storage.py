"""The vault and the library, and paying in spoils."""

from __future__ import annotations

from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.state import Pending, Spoil, Team


def unequipped(team: Team) -> list[tuple[str, Spoil]]:
    places = (("loose", team.loose), ("vault", team.vault), ("library", team.library))
    return [(place, spoil) for place, spoils in places for spoil in spoils]


def payments(team: Team, store: str) -> list[tuple[str, Spoil]]:
    """The spoils that could pay, each with where it is (`vault.payment`, `team.starter-gear`)."""
    return [
        (place, it)
        for place, it in unequipped(team)
        if it.tier and (it.is_discovery or store != "library")
    ]


def funds(team: Team, store: str) -> int:
    return len(payments(team, store)) + sum(it.cards for it in team.claims if store == "library")


def is_moved(team: Team, spoil: Spoil) -> bool:
    return f"moved {spoil.number}" in team.downtime.seen


@step
def storage(play: Play) -> Ask:
    team, again = play.team, storage()
    stores = {
        "vault": (team.vault, team.vault_slots),
        "library": (team.library, team.library_slots),
    }
    prompt = " ".join(
        f"The {name} holds {len(held)} in {slots} slots." for name, (held, slots) in stores.items()
    )
    ask = play.shared("storage", prompt).add("done")
    for name, (_, slots) in stores.items():
        if slots < play.tables.most_slots and funds(team, name) > slots:
            cost = f"{slots + 1} {'spoils' if name == 'vault' else 'discoveries'}"
            ask.add(f"buy {name}", pay(name, slots + 1), add_slot(name), again, note=cost)
    for spoil in team.loose:
        held, slots = stores["library" if spoil.is_discovery else "vault"]
        if len(held) < slots:
            ask.add(
                f"store {spoil}", store(spoil.number, True), again, personal=is_moved(team, spoil)
            )
    for spoil in (*team.vault, *team.library):
        ask.add(
            f"withdraw {spoil}",
            store(spoil.number, False),
            again,
            note="comes loose",
            personal=is_moved(team, spoil),
        )
    return ask


@step
def store(play: Play, number: int, is_going_in: bool) -> None:
    team = play.team
    spoil = team.take(number)
    (team.loose if not is_going_in else team.library if spoil.is_discovery else team.vault).append(
        spoil
    )
    team.downtime.seen.append(f"moved {number}")


@step
def pay(play: Play, store: str, owed: int) -> Ask:
    """One spoil at a time, until all is paid. The library takes only discoveries and claims."""
    team = play.team
    ask = play.shared("payment", f"What pays for the {store}? {owed} still to pay.")
    rest: list[Pending] = [pay(store, owed - 1)] * (owed > 1)
    for place, spoil in payments(team, store):
        ask.add(f"pay {place} {spoil}", give_up(0, spoil.number), *rest)
    for at, claim in enumerate(team.claims if store == "library" else ()):
        if claim.cards:
            ask.add(
                f"pay claim {claim.mastery}/{claim.cards} {claim.hero}".strip(),
                give_up_card(at),
                *rest,
            )
    return ask


@step
def give_up(play: Play, team: int, number: int) -> None:
    play.state.teams[team].take(number)


@step
def give_up_card(play: Play, claim: int) -> None:
    play.team.claims[claim].cards -= 1


@step
def add_slot(play: Play, store: str) -> None:
    team = play.team
    team.vault_slots += store == "vault"
    team.library_slots += store == "library"
    play.tell(f"The {store} has one more slot.", f"{store}.slots")
