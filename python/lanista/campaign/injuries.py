"""Injuries between battles: Medics, Smiths, Heroic Vigor and tokens."""

from __future__ import annotations

from lanista.campaign.flow import Ask, Play, step
from lanista.campaign.ramp import spend
from lanista.campaign.spellwork import add_free_changes, add_locks
from lanista.campaign.state import Hero, Injuries, Pending

TYPES = ("ko", "limbs", "bleed", "armor", "items")
MEDIC_BLEED = 3
_REPAIR_DIE = 4


def injuries(hero: Hero) -> list[str]:
    """The types that it has."""
    hurt, gear = hero.hurt, hero.gear
    has = (
        hurt.ko,
        hurt.arms or hurt.legs,
        hurt.bleed,
        hurt.lost_armor or any(it.lost_armor for it in gear),
        any(it.broken for it in gear),
    )
    return [name for name, it in zip(TYPES, has, strict=True) if it]


def cure(hero: Hero, *types: str) -> None:
    hurt = hero.hurt
    hurt.ko &= "ko" not in types
    hurt.bleed *= "bleed" not in types
    hurt.lost_armor *= "armor" not in types
    if "limbs" in types:
        hurt.arms, hurt.legs, hurt.dropped = 0, 0, None
    for spoil in hero.gear:
        spoil.lost_armor *= "armor" not in types
        spoil.broken &= "items" not in types


def treatable(hurt: Injuries) -> list[str]:
    """What a Medic could treat, the worst first."""
    limbs = sorted((("arm", hurt.arms), ("leg", hurt.legs)), key=lambda limb: -limb[1])
    return [name for name, it in (("ko", hurt.ko), *limbs, ("bleed", hurt.bleed)) if it]


def treat(hurt: Injuries, what: str) -> None:
    """`injury.medic`"""
    hurt.ko &= what != "ko"
    hurt.arms -= what == "arm"
    hurt.legs -= what == "leg"
    hurt.bleed = max(hurt.bleed - MEDIC_BLEED, 0) if what == "bleed" else hurt.bleed
    hurt.dropped = hurt.dropped if hurt.arms else None


def repair_armor(play: Play, hero: Hero, rule: str) -> None:
    worn = hero.armor if hero.armor and hero.armor.lost_armor else hero.hurt
    mended = min(play.roll(_REPAIR_DIE), worn.lost_armor)
    worn.lost_armor -= mended
    play.tell(f"{hero.name} has {mended} armor repaired.", rule)


def rest(play: Play, hero: Hero) -> None:
    """`injury.defender`"""
    if hero.level("defender") >= 2 and (
        hero.hurt.lost_armor or (hero.armor and hero.armor.lost_armor)
    ):
        repair_armor(play, hero, "injury.defender")


def _add_care(play: Play, ask: Ask, again: Pending) -> None:
    """`injury.carers`"""
    party = play.party()
    for at, member, carer in party:
        if carer.hurt.ko or not (carer.level("medic") or carer.level("smith")):
            continue
        seen = [(kind, patient) for by, kind, patient in play.attempt.treatments if by == at]
        left = {
            kind: carer.level(kind) - sum(it[0] == kind for it in seen)
            for kind in ("medic", "smith")
        }
        for place, other, patient in party:
            names = f"{play.label(member)} {play.label(other)}"
            for what in (
                treatable(patient.hurt)
                if left["medic"] > 0 and ("medic", place) not in seen
                else ()
            ):
                ask.add(f"medic {names} {what}", give_care(at, "medic", place, what), again)
            if left["smith"] > 0:
                repairs = ["armor"] * bool(
                    patient.hurt.lost_armor or (patient.armor and patient.armor.lost_armor)
                )
                for what in [*repairs, *(it.card for it in patient.gear if it.broken)]:
                    ask.add(f"smith {names} {what}", give_care(at, "smith", place, what), again)


@step
def recover(play: Play, is_milestone: bool) -> Ask:
    """`run.sequence`. In a cup there are only the carers (`cup.recovery`)."""
    attempt, price, again = play.attempt, play.tables.prices.cure, recover(is_milestone)
    is_run = attempt.kind == "run"
    ask = play.shared(
        "recovery", "Who is treated?" + f" You have {attempt.tokens} tokens." * is_run
    ).add("done")
    _add_care(play, ask, again)
    for at, member, hero in play.party():
        name = play.label(member)
        for kind in injuries(hero) if is_run and attempt.tokens >= price else ():
            whom = "party" if play.setting("injury.paid-scope") == "party" else name
            ask.add(
                f"pay {whom} {kind}",
                spend(price),
                heal(-1 if whom == "party" else at, kind),
                again,
                note=f"{price} token",
            )
        if is_milestone and hero.hurt.ko:
            ask.add(f"vigor {name}", offer_vigor(at), again, note="-2 Toughness, Dodge and Will")
        add_locks(play, ask, member.team, hero, name, again)
        if is_milestone:
            add_free_changes(play, ask, member.team, hero, name, again, are_personal=True)
    return ask


@step
def give_care(play: Play, carer: int, kind: str, patient: int, what: str) -> None:
    hero = play.hero(play.attempt.party[patient])
    play.attempt.treatments.append((carer, kind, patient))
    if what == "armor":
        repair_armor(play, hero, "injury.smith")
        return
    if kind == "medic":
        treat(hero.hurt, what)
    else:
        next(it for it in hero.gear if it.broken and it.card == what).broken = False
    play.tell(f"A {kind} sees to {hero.name}: {what}.", f"injury.{kind}")


@step
def heal(play: Play, place: int, kind: str) -> None:
    """One type, of the hero in this place or, if it is negative, of the whole party."""
    for at, _, hero in play.party():
        if place in (at, -1) and kind in injuries(hero):
            cure(hero, kind)
            play.tell(f"{hero.name} is cured: {kind}.", "injury.paid")


@step
def offer_vigor(play: Play, place: int) -> Ask:
    """Its loss lasts, so another player's hero takes it only by consent (`coop.who-decides`)."""
    hero = play.hero(play.attempt.party[place])
    ask = Ask("agree", f"Does {hero.name} use Heroic Vigor?", hero.player)
    ask.add("agree", use_vigor(place))
    return ask if hero.player == play.host.players[0] else ask.add("refuse", personal=True)


@step
def use_vigor(play: Play, place: int) -> None:
    hero = play.hero(play.attempt.party[place])
    hero.hurt.ko, hero.vigor = False, hero.vigor + 1
    play.tell(
        f"{hero.name} gets up, at {-2 * hero.vigor} Toughness, Dodge and Will.", "injury.vigor"
    )


@step
def cure_one(play: Play, place: int) -> Ask | None:
    """One type for nothing (`option.milestone-heal`, `event.support-staff`)."""
    member = play.attempt.party[place]
    hero = play.hero(member)
    ask = Ask("cure", f"Which of {hero.name}'s injuries is cured?", hero.player)
    for kind in injuries(hero):
        ask.add(f"cure {play.label(member)} {kind}", heal(place, kind))
    return ask if ask.answers else None
